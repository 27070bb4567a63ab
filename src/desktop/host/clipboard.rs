//! The system's clipboard. Whatever goes wrong is put as a notice.

/// The clipboard is opened when first needed and then kept, since on X11 copied text lasts only
/// while it is open.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> Result<String, String> {
        if text.is_empty() {
            return Err("there is nothing to copy".into());
        }
        self.open()?.set_text(text).map_err(|error| format!("cannot copy: {error}"))?;
        Ok(match text.lines().count() {
            1 => format!("copied {}", text.trim()),
            count => format!("copied {count} lines"),
        })
    }

    pub fn read(&mut self) -> Result<String, String> {
        match self.open()?.get_text() {
            Ok(text) if !text.is_empty() => Ok(text),
            Ok(_) | Err(arboard::Error::ContentNotAvailable) => {
                Err("there is no text on the clipboard".into())
            }
            Err(error) => Err(format!("cannot paste: {error}")),
        }
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard, String> {
        let clipboard = match self.0.take() {
            Some(clipboard) => clipboard,
            None => arboard::Clipboard::new().map_err(|error| {
                let cause = super::missing_display().map_or(error.to_string(), String::from);
                format!("no clipboard ({cause}): use the terminal's own copy and paste")
            })?,
        };
        Ok(self.0.insert(clipboard))
    }
}
