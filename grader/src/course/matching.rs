//! Which of the roster's students each upload belongs to. In doubt it belongs to nobody.

use std::collections::{BTreeSet, HashMap};

use super::columns::folded;
use super::roster::{Member, Roster, id_key};
use crate::model::{CourseSystem, Guess, Identity};

/// No name is looked at beyond this.
const MOST_WORDS: usize = 8;

/// One row of the gradebook.
#[derive(Debug)]
pub struct Seat {
    pub student: Identity,
    /// The places of the uploads that are this student's: usually one, or none.
    pub uploads: Vec<usize>,
    /// Why a student without an upload may have handed one in all the same.
    pub doubt: Option<String>,
    /// Present when only a number ties the upload to the student.
    pub guess: Option<Guess>,
}

/// What ties an upload to a student, the weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tie {
    Id,
    Name,
    Group,
    /// The id and the name agree, or the id is the roster's own course system's.
    Sure,
}

/// The roster's students in its order, and then the uploads that match none of them.
pub fn seat(roster: &Roster, uploads: &[&Identity]) -> Vec<Seat> {
    let index = Index::of(roster);
    let mut claims: Vec<Vec<(Tie, usize)>> = vec![Vec::new(); roster.members.len()];
    let mut doubts = vec![None; roster.members.len()];
    for (place, upload) in uploads.iter().enumerate() {
        match index.find(upload) {
            Some((tie, members)) if members.len() == 1 || tie == Tie::Group => {
                members.into_iter().for_each(|member| claims[member].push((tie, place)));
            }
            Some((Tie::Sure, nobody)) if nobody.is_empty() => {}
            found => {
                let several = found.map(|(_, members)| members).filter(|it| !it.is_empty());
                for member in several.unwrap_or_else(|| index.resembling(&upload.name)) {
                    let remedy = "name it as the roster does, or by the id";
                    let name = &upload.name;
                    doubts[member] =
                        Some(format!("the upload of {name} may be this student's; {remedy}"));
                }
            }
        }
    }
    let has_groups = claims.iter().flatten().any(|&(tie, _)| tie == Tie::Group);
    let (mut seats, mut is_seated) = (Vec::new(), vec![false; uploads.len()]);
    for ((member, claims), doubt) in roster.members.iter().zip(claims).zip(doubts) {
        let best = claims.iter().map(|&(tie, _)| tie).max();
        let own = claims.iter().filter(|&&(tie, _)| Some(tie) == best);
        let own: Vec<_> = own.map(|&(_, place)| place).collect();
        own.iter().for_each(|&place| is_seated[place] = true);
        let mut student = identity(roster, member, own.first().map(|&place| uploads[place]));
        if best == Some(Tie::Group) {
            student.group.clone_from(&member.group);
        } else if roster.system() == Some(CourseSystem::Moodle) && !has_groups {
            // Where groups hand in, Moodle would take a participant's number for a group's.
            student.moodle_number = student.moodle_number.or(member.id.clone());
        }
        let doubtful = own.first().map(|&place| uploads[place]).filter(|_| best == Some(Tie::Id));
        let guess = doubtful.and_then(|upload| guess(upload, member));
        student.not_downloaded = own.is_empty() && member.has_handed_in && !member.is_draft;
        let lost =
            student.not_downloaded.then(|| "Moodle has an upload that the download lacks".into());
        seats.push(Seat { student, uploads: own, doubt: doubt.or(lost), guess });
    }
    for (place, upload) in uploads.iter().enumerate().filter(|&(place, _)| !is_seated[place]) {
        let student = Identity { unlisted: true, roster_line: None, ..Identity::clone(upload) };
        seats.push(Seat { student, uploads: vec![place], doubt: None, guess: None });
    }
    seats
}

fn guess(upload: &Identity, member: &Member) -> Option<Guess> {
    let (typed, name) = (&upload.name, &member.name);
    let id = upload.id.as_ref().filter(|id| *id != typed && member.id.as_ref() != Some(name))?;
    let detail = format!("the upload of {typed} is taken for {name}'s, who has its id, {id}");
    Some(Guess::new("student", name, detail, "the same name in the roster"))
}

fn identity(roster: &Roster, member: &Member, upload: Option<&Identity>) -> Identity {
    let mut student = upload.cloned().unwrap_or_default();
    // A digit in a name passes for a sign of a group, until the roster shows it to be a student's.
    let is_own_name = |group: &String| name_keys(&member.name).contains(&folded(group));
    student.group.take_if(|group| is_own_name(group));
    if member.id.is_some() {
        (student.id, student.system) = (member.id.clone(), roster.system());
    }
    // Moodle's status has a number in it for overdue work too.
    let has_upload = upload.is_some_and(|upload| upload.roster_line.is_none());
    student.late = student.late.or(member.late.filter(|_| has_upload));
    Identity {
        name: member.name.clone(),
        roster_line: Some(member.line),
        unlisted: false,
        draft: member.is_draft && upload.is_some(),
        ..student
    }
}

type Places = HashMap<String, BTreeSet<usize>>;

#[derive(Default)]
struct Index {
    system: Option<CourseSystem>,
    ids: Places,
    /// Every number and user name that a student may put in a file's name.
    aliases: Places,
    names: Places,
    groups: Places,
}

impl Index {
    fn of(roster: &Roster) -> Self {
        let mut index = Self { system: roster.system(), ..Self::default() };
        for (place, member) in roster.members.iter().enumerate() {
            let add = |places: &mut Places, key: String| {
                places.entry(key).or_default().insert(place);
            };
            member.id.iter().for_each(|id| add(&mut index.ids, id_key(id)));
            // No student knows their number inside Moodle or Canvas.
            let known_id = member.id.iter().filter(|_| roster.system().is_none());
            known_id.chain(&member.aliases).for_each(|id| add(&mut index.aliases, id_key(id)));
            name_keys(&member.name).into_iter().for_each(|key| add(&mut index.names, key));
            member.group.iter().for_each(|group| add(&mut index.groups, folded(group)));
        }
        index
    }

    /// Only a group's upload belongs to several students. Any other may be that of any of them.
    fn find(&self, upload: &Identity) -> Option<(Tie, BTreeSet<usize>)> {
        let name = folded(&upload.name);
        let by_name = look_up(&self.names, [name.clone()]);
        // Moodle names a group's upload as it names a student's, and numbers the two separately.
        let group = upload.group.as_deref().map(folded).filter(|_| upload.roster_line.is_none());
        let by_group = look_up(&self.groups, group.into_iter().chain([name]));
        if by_name.is_empty() && !by_group.is_empty() {
            return Some((Tie::Group, by_group));
        }
        let own_id = upload.id.as_deref().map(id_key);
        if upload.system.is_some() && upload.system == self.system {
            return Some((Tie::Sure, look_up(&self.ids, own_id)));
        }
        let (by_id, by_name) = match upload.system {
            Some(_) => (look_up(&self.aliases, own_id), by_name),
            None => self.by_typed_name(&upload.name, own_id, by_name),
        };
        let by_both = &by_id & &by_name;
        // A course system's number may equal a stranger's id by chance. A typed one was meant.
        let is_contradictory = upload.system.is_none() && !by_id.is_empty() && !by_name.is_empty();
        let (tie, found) = match () {
            () if !by_both.is_empty() => (Tie::Sure, by_both),
            () if is_contradictory => (Tie::Name, &by_id | &by_name),
            () if !by_name.is_empty() => (Tie::Name, by_name),
            () if by_id.iter().any(|&place| self.is_by_chance(upload, place)) => return None,
            () => (Tie::Id, by_id),
        };
        Some((tie, found))
    }

    /// Whose name this may be, were it mistyped, cut short or joined to other words.
    fn resembling(&self, name: &str) -> BTreeSet<usize> {
        const SHORTEST_PART: usize = 3;
        const LEAST_LIKENESS: f64 = 0.8;
        let typed = folded(&name.replace(char::is_numeric, ""));
        let is_like = |key: &&String| {
            key.len().min(typed.len()) >= SHORTEST_PART
                && (key.starts_with(&typed) || typed.contains(*key))
                || strsim::normalized_damerau_levenshtein(key, &typed) >= LEAST_LIKENESS
        };
        look_up(&self.names, self.names.keys().filter(is_like).cloned())
    }

    /// Whether the number that ties an upload to this student more likely means something else.
    fn is_by_chance(&self, upload: &Identity, place: usize) -> bool {
        const SHORTEST_TELLING_NUMBER: usize = 4;
        let words: Vec<_> =
            upload.name.split(|it: char| !it.is_alphanumeric()).map(folded).collect();
        let runs = (1..=MOST_WORDS).flat_map(|length| words.windows(length).map(<[_]>::concat));
        let named = look_up(&self.names, runs);
        let is_short = |id: &String| id.len() < SHORTEST_TELLING_NUMBER && *id != upload.name;
        let is_foreign = upload.system.is_some() && upload.id.as_ref().is_some_and(is_short);
        !named.contains(&place) && (is_foreign || !named.is_empty())
    }

    /// Who has an id, and who has the name, that a student typed into `hw1_20231234_Ann_Lee`.
    fn by_typed_name(
        &self,
        typed: &str,
        own_id: Option<String>,
        by_whole_name: BTreeSet<usize>,
    ) -> (BTreeSet<usize>, BTreeSet<usize>) {
        const SHORTEST_ID_IN_A_NAME: usize = 3;
        let is_digit = |letter: char| letter.is_ascii_digit();
        let words = || typed.split(|letter: char| !letter.is_alphanumeric());
        let numbers = typed.split(|letter| !is_digit(letter));
        let parts = words().chain(numbers).filter(|part| part.len() >= SHORTEST_ID_IN_A_NAME);
        // A bare word is more likely part of a name than someone else's user name.
        let ids = parts.filter(|part| part.contains(is_digit)).chain([typed]).map(id_key);
        let by_id = look_up(&self.aliases, ids.chain(own_id));
        if !by_whole_name.is_empty() {
            return (by_id, by_whole_name);
        }
        let without_numbered_words = words().filter(|word| !word.contains(is_digit)).collect();
        let names: [String; 2] = [without_numbered_words, typed.replace(is_digit, "")];
        (by_id, look_up(&self.names, names.map(|name| folded(&name))))
    }
}

fn look_up(places: &Places, keys: impl IntoIterator<Item = String>) -> BTreeSet<usize> {
    let keys = keys.into_iter().filter(|key| !key.is_empty());
    keys.filter_map(|key| places.get(&key)).flatten().copied().collect()
}

/// `Lee, Ann Marie` is also `annmarielee`, since the family's name may come first or last.
fn name_keys(name: &str) -> Vec<String> {
    let words: Vec<_> =
        name.split([' ', ',']).map(folded).filter(|word| !word.is_empty()).collect();
    let turned = |turn: usize| words[turn..].concat() + &words[..turn].concat();
    (0..words.len().min(MOST_WORDS)).map(turned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::testing::{MOODLE, roster};

    fn from_moodle(name: &str, id: &str) -> Identity {
        let system = Some(CourseSystem::Moodle);
        Identity { id: Some(id.into()), system, ..Identity::named(name) }
    }

    /// The ids of the students who get this upload, were it the only one.
    fn owners(list: &str, upload: Identity) -> String {
        let seats = seat(&roster(list).unwrap(), &[&upload]);
        let owners = seats.iter().filter(|seat| !seat.uploads.is_empty() && !seat.student.unlisted);
        owners.filter_map(|seat| seat.student.id.clone()).collect::<Vec<_>>().join(" ")
    }

    const LIST: &str = "name,id,email\n\"Lee, Ann\",0101,alee@example.edu\n김민수,102,\n김민수,103,\nJosé Ruiz,104,\n";

    #[test]
    fn a_typed_name_finds_its_student_or_nobody() {
        for (typed, id) in [
            ("Ann_Lee", "0101"),
            ("hw1_lee-ann", "0101"),
            ("alee", "0101"),
            ("101", "0101"),
            ("jose ruiz", "104"),
            ("김민수103", "103"),
            ("김민수", ""),
            ("102_ann_lee", ""),
            ("hw_104_Ann Lee", ""),
            ("hw_104_Jose Ruiz", "104"),
            ("Ann Lee Smith", ""),
        ] {
            assert_eq!(owners(LIST, Identity::named(typed)), id, "{typed}");
        }
    }

    #[test]
    fn a_course_system_s_number_counts_only_in_its_own_list() {
        assert_eq!(owners(MOODLE, from_moodle("Renamed", "17")), "17");
        assert_eq!(owners(MOODLE, from_moodle("Ann Lee", "99")), "");
        assert_eq!(owners(LIST, from_moodle("Ann Lee", "104")), "0101");
        assert_eq!(owners(LIST, from_moodle("김민수", "103")), "103");
        assert_eq!(owners(LIST, from_moodle("Stranger", "104")), "");
        assert_eq!(owners("name,id\n김민수,5512\n", from_moodle("Minsu Kim", "5512")), "5512");
    }

    #[test]
    fn a_group_s_upload_is_every_member_s_whatever_its_number() {
        assert_eq!(owners(MOODLE, from_moodle("Red", "18")), "17 18");
    }

    #[test]
    fn a_stranger_with_the_same_number_does_not_displace_a_student() {
        let uploads = [from_moodle("Stranger", "104"), from_moodle("Jose Ruiz", "7")];
        let seats = seat(&roster(LIST).unwrap(), &uploads.each_ref());
        assert_eq!((&seats[3].uploads[..], &seats[4].uploads[..]), (&[1][..], &[0][..]));
        assert!(seats[4].student.unlisted);
    }
}
