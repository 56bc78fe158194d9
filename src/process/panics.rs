//! A panic is a fault of assay's own, after which no verdict can be trusted.

use std::io::{self, Write};
use std::panic;

use crate::results::Exit;

/// From now a panic on any thread ends the program, which could otherwise wait for that thread or go on without it.
pub fn exit_on_panic() {
    let describe = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        describe(panic);
        let _ = writeln!(io::stderr(), "error: assay has crashed. That is a bug in assay, not in your tests");
        super::exit_now(Exit::Infrastructure as i32)
    }));
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::{env, thread};

    /// The hook ends the process, so the test runs itself in another.
    #[test]
    fn a_panic_that_nobody_hears_of_still_fails() {
        if env::var_os("ASSAY_TEST_PANIC").is_some() {
            super::exit_on_panic();
            let _ = thread::spawn(|| panic!("unheard")).join();
            return;
        }
        let mut again = Command::new(env::current_exe().unwrap());
        again.arg("a_panic_that_nobody_hears_of").env("ASSAY_TEST_PANIC", "1");
        assert_eq!(again.output().unwrap().status.code(), Some(3));
    }
}
