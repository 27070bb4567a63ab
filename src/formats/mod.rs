//! What people keep in files, to and from bytes. The desktop and the web page share it.

pub mod audio;
pub mod bundled;
pub mod identify;
pub mod session_format;
pub mod state_format;
pub mod tape_name;
