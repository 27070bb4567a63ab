//! The kinds of front end, and every way in which a session treats them differently.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrontEnd {
    /// Lines in and lines out, rather than keys and a view.
    Plain,
    /// The window or the terminal.
    #[default]
    Panels,
    /// The web page, which has an editor, and buttons for the debugger.
    Page { is_touch: bool },
}

impl FrontEnd {
    /// Whether screens, replies and notices are written as lines, because there is no panel.
    pub fn is_plain(self) -> bool {
        self == Self::Plain
    }

    /// Whether the debugger is a workbench that stays open beside a running program. Otherwise
    /// it is an inspector, which holds the program for as long as it is open.
    pub(super) fn has_workbench(self) -> bool {
        matches!(self, Self::Page { .. })
    }

    /// A finger that taps while the program runs has usually missed a screen, and is not typing ahead.
    pub(super) fn drops_early_taps(self) -> bool {
        matches!(self, Self::Page { .. })
    }

    /// Without a keyboard, hints name drawn keys and buttons, and no field takes the focus unasked.
    pub(super) fn has_keyboard(self) -> bool {
        self != Self::Page { is_touch: true }
    }

    /// Whether a number in the command line answers an INPUT. In a script it deletes that line.
    pub(super) fn takes_numbers_as_answers(self) -> bool {
        self != Self::Plain
    }
}
