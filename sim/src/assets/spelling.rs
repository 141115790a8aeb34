//! Guessing which known word a mistyped one was meant to be.

/// The known word that `word` is a slip of: in letter case, spaces, or a letter or two.
pub(super) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |word: &str| word.trim().to_ascii_lowercase().chars().collect::<Vec<_>>();
    let word = letters(word);
    let slips = known.into_iter().filter_map(|known| {
        let meant = letters(known);
        let allowed = (meant.len() / 4).min(2);
        let edits = (word.len().abs_diff(meant.len()) <= allowed).then(|| edits(&word, &meant))?;
        (edits <= allowed).then_some((edits, known))
    });
    slips.min_by_key(|&(edits, _)| edits).map(|(_, known)| known)
}

/// How many letters must be added, dropped, changed or swapped with their neighbour.
fn edits(from: &[char], to: &[char]) -> usize {
    let mut rows = vec![Vec::from_iter(0..=to.len())];
    for (i, &letter) in from.iter().enumerate() {
        let mut row = vec![i + 1];
        for (j, &other) in to.iter().enumerate() {
            let changed = rows[i][j] + usize::from(letter != other);
            let is_swap = i.min(j) > 0 && (from[i - 1], letter) == (other, to[j - 1]);
            let swapped = if is_swap { rows[i - 1][j - 1] + 1 } else { changed };
            row.push(changed.min(swapped).min(rows[i][j + 1] + 1).min(row[j] + 1));
        }
        rows.push(row);
    }
    rows[from.len()][to.len()]
}
