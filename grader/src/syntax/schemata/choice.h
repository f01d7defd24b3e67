
/* These go by other names, so that they clash with nothing that a program declares. */
extern char *verdikt_getenv(const char *) __asm__("getenv");
extern signed verdikt_atoi(const char *) __asm__("atoi");
extern signed verdikt_dprintf(signed, const char *, ...) __asm__("dprintf");
static signed verdikt_edit;
__attribute__((constructor(101))) static void verdikt_choose(void) {
    const char *choice = verdikt_getenv("VERDIKT_EDIT");
    verdikt_edit = choice ? verdikt_atoi(choice) : 0;
}
static signed verdikt_seen(signed line) {
    static char seen[65536];
    if (!seen[line & 65535]) verdikt_dprintf(1, "\n@verdikt %d\n", line);
    return seen[line & 65535] = 1;
}
