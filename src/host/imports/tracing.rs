//! The allocator's events in a build with `ASC_RTRACE=1`, and the live objects in one for `--detect-leaks`.

use super::{ASSAY, Answer, Import};
use crate::host::heap::Heap;

pub fn imports() -> Vec<Import> {
    let event = |name, follow: fn(&mut Heap, u32)| {
        Import::notice("rtrace", name, &[], move |host, call| {
            follow(&mut host.heap, call.unsigned(0));
            Ok(())
        })
    };
    let ignored = |name| event(name, |_, _| {});
    vec![
        Import::notice(ASSAY, "countLive", &[], |host, call| {
            host.observed.live.push((call.unsigned(0), call.unsigned(1)));
            Ok(())
        }),
        event("oninit", Heap::start),
        event("onalloc", Heap::allocate),
        event("onfree", Heap::free),
        event("onresize", Heap::touch),
        event("onmove", Heap::touch),
        event("onvisit", Heap::touch).answering(Answer::One),
        ignored("oncollect"),
        ignored("oninterrupt"),
        ignored("onyield"),
        ignored("onload").answering(Answer::FirstArgument),
        ignored("onstore").answering(Answer::FirstArgument),
    ]
}
