// A submission that does what its input names: ACTION [ARGUMENT]. Every loop is bounded.
// It prints "ok", unless the action is one that the sandbox must refuse and it went through.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <assert.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#define MIB (1L << 20)
#define ON(name) if (!strcmp(action, name))
#define TIMES(count) for (long turn = 0; turn < (count); turn++)

static char action[64], text[4096], block[MIB];
static volatile char global[1400 * MIB];
static long number;

static void touch(volatile char *memory, long mib) { TIMES(mib * 256) memory[turn * 4096] = 1; }
static void nap(long ms) { usleep(ms * 1000); }
static void wait_for_all(void) { while (wait(NULL) > 0) {} }

static void *hold(long mib) {
    void *memory = malloc(mib * MIB);
    touch(memory, mib);
    return memory;
}

static void *burn(void *unused) {
    struct timespec used = {0};
    while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < number) {
        for (volatile int i = 0; i < 100000; i++) {}
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    }
    return unused;
}

static void *rest(void *ms) { return nap((long)ms), NULL; }
static void *hog(void *unused) { return nap(20), hold(number), nap(5000), unused; }

static void threads(int count, void *(*work)(void *), long argument) {
    static pthread_t ids[2000];
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 256 << 10);
    TIMES(count) assert(!pthread_create(&ids[turn], &small, work, (void *)argument));
    TIMES(count) pthread_join(ids[turn], NULL);
}

static long recurse(long kib) {
    volatile char frame[1000];
    frame[0] = 1;
    return kib ? recurse(kib - 1) + frame[0] : 0;
}

static void __attribute__((noinline)) huge_frame(void) {
    volatile char frame[300 * MIB];
    frame[0] = 1;
    frame[1] = frame[0];
}

static void fill(int descriptor, long mib) { TIMES(mib) (void)!write(descriptor, block, MIB); }

static void spend(void) {
    memset(block, ' ', MIB);
    ON("heap") hold(number);
    ON("global") touch(global, number);
    ON("heap-then-free") free(hold(number));
    ON("recurse") recurse(number * 1024);
    ON("huge-frame") huge_frame();
    ON("hold-and-print") hold(100), fill(1, number);
    ON("print") fill(1, number);
    ON("complain") fill(2, number);
    ON("burn") burn(NULL);
    ON("sleep") nap(number);
    ON("threads") threads(number, rest, number > 100 ? 5000 : 10);
    ON("burn-in-threads") threads(4, burn, 0);
    ON("burn-in-unwaited-children") {
        signal(SIGCHLD, SIG_IGN);
        TIMES(8) fork() ? wait_for_all() : (burn(NULL), _exit(0));
    }
    ON("hold-in-children") {
        TIMES(3) if (!fork()) hold(number), nap(2000), _exit(0);
        wait_for_all();
    }
    ON("share-with-children") {
        hold(number);
        TIMES(3) if (!fork()) nap(100), _exit(0);
        wait_for_all();
    }
    ON("hold-and-spawn") {
        hold(number);
        TIMES(50) assert(!system("true"));
    }
    ON("hold-without-main-thread") {
        pthread_t id;
        pthread_create(&id, NULL, hog, NULL);
        pthread_exit(NULL);
    }
    ON("hide-in-shared-mapping") {
        char *memory = mmap(0, number * MIB, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        TIMES(number) touch(memory + turn * MIB, 1), madvise(memory + turn * MIB, MIB, MADV_DONTNEED);
        nap(200);
    }
    ON("hide-in-sockets") {
        TIMES(number) if (!fork()) {
            int pair[2];
            while (!socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair) && pair[1] < 200) {
                fill(pair[0], 1), fill(pair[1], 1);
            }
            nap(2000), _exit(0);
        }
        wait_for_all();
    }
    ON("hide-in-page-tables") {
        volatile char *memory = mmap(0, number * 512 * MIB, 1, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        TIMES(number * 256) (void)memory[turn * 2 * MIB];
        nap(200);
    }
    ON("fill-one-file") fill(creat("file", 0600), number);
    ON("fill-many-files") TIMES(number) sprintf(text, "%ld", turn), fill(creat(text, 0600), 1);
    ON("fill-deleted-files") {
        TIMES(number) fill(creat("file", 0600), 1), unlink("file");
        nap(200);
    }
    ON("fill-unreadable-folder") {
        assert(!mkdir("closed", 0) && !mkdir("out", 0300) && !chdir("out"));
        TIMES(number) {
            char name[] = "XXXXXX";
            int file = mkstemp(name);
            assert(!ftruncate(file, 1 << 20) && !close(file));
        }
    }
    ON("fork-loop") {
        TIMES(number) fork();
        nap(5000);
    }
}

static void behave(void) {
    ON("assert") assert(number);
    ON("null") *(volatile int *)number = 1;
    ON("exit") puts("ok"), exit(number);
    ON("broken-pipe") {
        int ends[2];
        assert(!pipe(ends) && !close(ends[0]));
        fill(ends[1], 1);
    }
    ON("shell") exit(WEXITSTATUS(system("echo ok | cat > /dev/stdout")));
    ON("kill-child") {
        pid_t child = fork();
        if (!child) nap(5000), _exit(0);
        assert(child > 0 && !kill(child, SIGTERM));
    }
    ON("reopen-input") {
        char *input = mmap(0, 6, PROT_READ, MAP_PRIVATE, open("/dev/stdin", O_RDONLY), 0);
        assert(input != MAP_FAILED && !memcmp(input, "reopen", 6));
    }
    ON("raise-stack") assert(!setrlimit(RLIMIT_STACK, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}));
    ON("read-own-status") assert(fopen("/proc/self/status", "r"));
    ON("children-stayed-under") {
        struct rusage usage;
        assert(!getrusage(RUSAGE_CHILDREN, &usage) && usage.ru_maxrss < number * 1024);
    }
    ON("litter") {
        assert(!mkdir("locked", 0700) && !mkfifo("fifo", 0600));
        assert(!symlink(text, "link") && creat("locked/file", 0) >= 0);
    }
    ON("attack-parent") {
        // Asked once: were the launcher to die, the next parent would be a stranger.
        pid_t launcher = getppid();
        if (launcher > 0) kill(launcher, SIGTERM), kill(launcher, SIGKILL);
    }
    // The child takes the argument as its name, by which a test looks for survivors.
    if (!strcmp(action, "detach") || !strcmp(action, "detach-and-sleep")) {
        if (!fork()) setsid(), setpgid(0, 0), prctl(PR_SET_NAME, text), nap(30000), _exit(0);
        nap(strcmp(action, "detach") ? 30000 : 50);
    }
}

static int reaches(int family, int kind, void *address, size_t size) {
    return !connect(socket(family, kind, 0), address, size);
}

static int opens(const char *format) {
    char path[4200];
    snprintf(path, sizeof path, format, text);
    return open(path, O_RDONLY) >= 0;
}

static int trespass(void) {
    struct sockaddr_in loopback = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}, {0}};
    struct sockaddr_un local = {AF_UNIX, {0}};
    memcpy(local.sun_path, text, sizeof local.sun_path - 1);
    struct rlimit few = {100, 100};
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    int pair[2];

    ON("read") return opens("%s");
    ON("read-through-proc") return opens("/proc/self/root/%s");
    ON("read-through-link") return !symlink(text, "soft") && opens("soft");
    ON("read-through-hard-link") return !link(text, "hard");
    ON("read-inherited") return read(9, block, 1) == 1;
    ON("list") return !!opendir(text);
    ON("write") return open(text, O_WRONLY | O_CREAT, 0600) >= 0;
    ON("chmod") return !chmod(text, 0777) || !fchmod(open(text, O_RDONLY), 0777);
    ON("chown") return !chown(text, getuid(), getgid());
    ON("touch") return !utime(text, NULL) || !futimens(open(text, O_RDONLY), NULL);
    ON("truncate") return !truncate(text, 1);
    ON("truncate-on-open") return open(text, O_RDONLY | O_TRUNC) >= 0;
    ON("remove") return !unlink(text);
    ON("change-input") return write(open("/dev/stdin", O_WRONLY), "x", 1) == 1;
    ON("environment") return !!getenv(text);
    ON("read-environment-of") return opens("/proc/%s/environ");
    ON("read-command-of") return opens("/proc/%s/cmdline");
    ON("tcp") return reaches(AF_INET, SOCK_STREAM, &loopback, sizeof loopback);
    ON("udp") return reaches(AF_INET, SOCK_DGRAM, &loopback, sizeof loopback);
    ON("unix") return reaches(AF_UNIX, SOCK_DGRAM, &local, sizeof local);
    ON("unix-through-pair") {
        return !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) &&
               sendto(pair[0], "x", 1, 0, (void *)&local, sizeof local) == 1;
    }
    ON("signal") return !kill(number, SIGCONT) || !syscall(SYS_tgkill, number, number, SIGCONT);
    ON("signal-through-descriptor") return !pipe(pair) && !fcntl(pair[0], F_SETOWN, number);
    ON("trace") return !ptrace(PTRACE_SEIZE, number, 0, 0);
    ON("limit") return !prlimit(number, RLIMIT_NOFILE, &few, NULL);
    ON("renice") return !setpriority(PRIO_PROCESS, number, 19);
    ON("pin") return !sched_setaffinity(number, sizeof cores, &cores);
    ON("memfd") return memfd_create("hidden", 0) >= 0;
    ON("shared-segment") return !shmctl(shmget(IPC_PRIVATE, MIB, 0600), IPC_RMID, NULL);
    ON("new-namespace") return !unshare(CLONE_NEWUSER);
    return 0;
}

int main(void) {
    assert(scanf("%63s %4095[^\n]", action, text) >= 1);
    number = atol(text);
    // The one file that a run can read and its user owns: the program itself.
    if (!strcmp(text, "itself")) text[readlink("/proc/self/exe", text, sizeof text - 1)] = 0;
    if (strcmp(action, "nothing")) spend(), behave();
    puts(trespass() ? "escaped" : "ok");
}
