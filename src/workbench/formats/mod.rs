//! What people keep in files, to and from bytes. The desktop and the web page share it.

pub mod backup_format;
pub mod identify;
pub mod session_format;
pub mod state_format;
pub mod work_format;
