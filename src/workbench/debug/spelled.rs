//! What the person has typed, together with what it was read as.

#[derive(Clone, Debug, PartialEq)]
pub struct Spelled<Tree> {
    pub text: String,
    pub tree: Tree,
}
