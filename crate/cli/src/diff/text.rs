//! A diff for people. What is broken comes first.

use std::io;

use texeltrace::{Change, ChangedFile, ChangedPicture, Comparison, Diff, Fact, Shift, words::grouped};

use crate::terminal::{Out, say};

pub fn write_diff(out: &mut Out, diff: &Diff, most_changes: usize) -> io::Result<()> {
    say!(out, "{}", diff.summary)?;
    write_heading(out, "Not compared", diff.unreadable.len())?;
    for file in &diff.unreadable {
        say!(out, "  {}: {}", file.path, file.reason)?;
    }
    write_chains(out, "Chains that broke", diff, Shift::Broke)?;
    write_chains(out, "Chains that mended", diff, Shift::Mended)?;
    write_chains(out, "Chains that altered", diff, Shift::Altered)?;
    write_paths(out, "Added", &diff.added)?;
    write_paths(out, "Removed", &diff.removed)?;
    write_heading(out, "Changed", diff.details.len())?;
    for file in &diff.details {
        write_changed_file(out, file, most_changes)?;
    }
    Ok(())
}

/// A list without rows has no heading.
fn write_heading(out: &mut Out, heading: &str, rows: usize) -> io::Result<()> {
    if rows > 0 {
        say!(out, "")?;
        say!(out, "{heading} ({})", grouped(rows))?;
    }
    Ok(())
}

fn write_chains(out: &mut Out, heading: &str, diff: &Diff, shift: Shift) -> io::Result<()> {
    let chains: Vec<_> = diff.chains.iter().filter(|chain| chain.shift == shift).collect();
    write_heading(out, heading, chains.len())?;
    for chain in chains {
        say!(out, "  {:<36} {} -> {}", chain.reference, chain.from, chain.to)?;
    }
    Ok(())
}

fn write_paths(out: &mut Out, heading: &str, paths: &[String]) -> io::Result<()> {
    write_heading(out, heading, paths.len())?;
    for path in paths {
        say!(out, "  {path}")?;
    }
    Ok(())
}

fn write_changed_file(out: &mut Out, file: &ChangedFile, most_changes: usize) -> io::Result<()> {
    say!(out, "  {}", file.paths.new)?;
    if let Some(problem) = &file.problem {
        say!(out, "    Its fields were not compared. {problem}")?;
    }
    match &file.comparison {
        Some(comparison) => write_comparison(out, comparison, most_changes),
        None => Ok(()),
    }
}

fn write_comparison(out: &mut Out, comparison: &Comparison, most_changes: usize) -> io::Result<()> {
    let Comparison { changes, unlisted, pictures } = comparison;
    for ChangedPicture { name, changed, total, greatest, .. } in pictures {
        say!(
            out,
            "    {name}: {} of {} pixels, by up to {greatest} of 255",
            grouped(*changed),
            grouped(*total)
        )?;
    }
    for change in changes.iter().take(most_changes) {
        say!(out, "    {}: {} -> {}", place(change), value(&change.left), value(&change.right))?;
    }
    if changes.len() > most_changes {
        say!(out, "    and {} more; --all lists them", grouped(changes.len() - most_changes + unlisted))?;
    } else if *unlisted > 0 {
        say!(out, "    and {} more, which are past the limit", grouped(*unlisted))?;
    }
    Ok(())
}

fn place(Change { kind, name, field, .. }: &Change) -> String {
    if field.is_empty() { format!("{kind} {name}") } else { format!("{kind} {name}, {field}") }
}

fn value(fact: &Option<Fact>) -> String {
    match fact {
        None => "absent".to_owned(),
        Some(fact) if fact.note.is_empty() => fact.value.to_string(),
        Some(fact) => format!("{} ({})", fact.value, fact.note),
    }
}
