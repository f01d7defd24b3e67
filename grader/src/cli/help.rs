//! The order of `--help`: the commands grouped by job, and each one's common flags first.

use clap::Command;

/// A command that is in no group is listed in the last.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Judge a solution", &["grade", "stress", "run"]),
    ("Grade a class", &["batch", "merge"]),
    (
        "Set a problem",
        &["new", "infer", "validate", "gen", "generate", "verify", "harden", "export"],
    ),
    ("Read a problem", &["list", "show", "solve"]),
    ("Other commands", &["doctor", "completions", "help"]),
];

/// For the commands whose own flags would otherwise come after those that they share.
const COMMON_FLAGS: [(&str, &[&str]); 4] = [
    ("grade", &["time-limit", "memory-limit", "only", "checker", "fail-fast", "watch", "json"]),
    ("stress", &["reference", "generator", "budget", "maximize", "time-limit", "out", "save"]),
    ("batch", &["time-limit", "roster", "gradebook", "csv", "html", "feedback", "jobs"]),
    ("harden", &["budget", "save", "no-mutants", "subtask"]),
];

/// Flags with no heading are listed before all the headings.
pub fn common_flags_first(command: Command) -> Command {
    command.mut_subcommands(|member| {
        let common = COMMON_FLAGS.iter().find(|(name, _)| *name == member.get_name());
        let Some((_, flags)) = common else { return member };
        member.mut_args(|arg| match flags.iter().position(|flag| arg.get_long() == Some(flag)) {
            Some(place) => arg.help_heading(None).display_order(place),
            None => arg,
        })
    })
}

pub fn grouped(command: Command) -> Command {
    let group_of = |name: &str| {
        GROUPS.iter().position(|(_, names)| names.contains(&name)).unwrap_or(GROUPS.len() - 1)
    };
    let (heading, literal) =
        (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut list = String::new();
    for (place, (title, names)) in GROUPS.iter().enumerate() {
        let mut members = Vec::from_iter(command.get_subcommands());
        members.retain(|member| group_of(member.get_name()) == place);
        members.sort_by_key(|member| names.iter().position(|name| *name == member.get_name()));
        list += &format!("{heading}{title}:{heading:#}\n");
        for member in members {
            let (name, about) =
                (member.get_name(), member.get_about().cloned().unwrap_or_default());
            list += &format!("  {literal}{name:12}{literal:#} {about}\n");
        }
        list += "\n";
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    common_flags_first(command).help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_common_flags_exist_and_open_their_commands_help() {
        let mut root = grouped(crate::cli::Cli::command());
        for (name, flags) in COMMON_FLAGS {
            let help = root.find_subcommand_mut(name).unwrap().render_long_help().to_string();
            let rows = help.lines().filter(|line| line.trim_start().starts_with('-'));
            let shown = rows.filter_map(|row| row.split_once("--")?.1.split(' ').next());
            assert_eq!(Vec::from_iter(shown.take(flags.len())), flags, "{help}");
        }
    }
}
