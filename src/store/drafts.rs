//! The texts of the web page's editor. One replaces another only if it is plainly the same draft.

use std::path::Path;

use super::{Item, Kind, Store};
use crate::digest;
use crate::media::ProgramId;

const TITLE: &str = "Drafts";
/// Deleting so few bytes never starts another draft, however short the text is.
const SMALL_DELETION: usize = 8;

/// The one stretch of `old` that `new` lacks.
fn deleted<'a>(old: &'a [u8], new: &[u8]) -> &'a [u8] {
    let start = old
        .iter()
        .zip(new)
        .take_while(|(old, new)| old == new)
        .count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    &old[start..old.len() - ends.take_while(|(old, new)| old == new).count()]
}

impl Store {
    /// Stores `text`, which has been made from the draft at `earlier`. An empty text is not stored.
    ///
    /// Another tab may be showing a draft that this one did not write, so only an addition replaces that.
    pub fn put_draft(&self, text: &str, earlier: Option<&Path>) -> Option<Item> {
        let last_put = self.state().own_draft.clone();
        let drafts = self.items(Kind::Draft);
        if let Some(same) = drafts
            .iter()
            .find(|draft| draft.digest == Some(digest::short([text])))
        {
            return Some(same.clone());
        }
        let earlier = drafts
            .iter()
            .map(|draft| &*draft.path)
            .find(|path| Some(*path) == earlier);
        let replaced = earlier.filter(|path| {
            let old = self.read(path).unwrap_or_default();
            let lost = deleted(&old, text.as_bytes());
            let is_small = lost.len() <= SMALL_DELETION.max(old.len() / 2);
            let is_one_row = !lost.trim_ascii().contains(&b'\n');
            lost.is_empty() || last_put.as_deref() == Some(path) && is_small && is_one_row
        });
        if text.trim().is_empty() {
            let _ = replaced.map(|path| self.remove(path));
            return None;
        }
        let label = self.label(Kind::Draft, ProgramId::titled(TITLE), TITLE);
        let draft = self.put(label, text.as_bytes(), replaced);
        self.state().own_draft = Some(draft.path.clone());
        Some(draft)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::storage::MemoryStorage;

    #[test]
    fn typing_changes_one_draft_and_another_program_starts_another() {
        let storage = Arc::new(MemoryStorage::default());
        let [first_tab, second_tab] = [(); 2].map(|()| Store::new(storage.clone()));
        let write = |tab: &Store, texts: &[&str], mut draft: Option<Item>| {
            for text in texts {
                draft = tab.put_draft(text, draft.as_ref().map(|draft| &*draft.path));
            }
            draft
        };
        let draft = write(
            &first_tab,
            &["1", "10 PRINT \"onr", "10 PRINT \"on", "10 PRINT \"one\""],
            None,
        );
        write(&second_tab, &["10 PRINT \"two\"", "", "5", "5 CLS"], draft);
        let texts = first_tab
            .items(Kind::Draft)
            .into_iter()
            .map(|draft| first_tab.read(&draft.path).unwrap());
        let texts: Vec<String> = texts
            .map(|text| String::from_utf8_lossy(&text).into())
            .collect();
        assert_eq!(texts, ["5 CLS", "10 PRINT \"two\"", "10 PRINT \"one\""]);

        let with = |middle: &str| format!("10 BORDER 0: PAPER 0: CLS\n{middle}\n40 GO TO 20\n");
        let pasted = [with("20 BEEP 1,0\n30 CLS"), with("20 INPUT t\n30 PRINT t")];
        write(&first_tab, &[&pasted[0], &pasted[1]], None);
        assert_eq!(first_tab.items(Kind::Draft).len(), 5);
    }
}
