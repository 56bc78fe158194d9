//! The least DWARF with which wazero reports code offsets: one unit and one line that cover all the code.
//! The source map does the rest.

/// By section name. Address 0 would mark the unit as deleted, so it starts at 1.
#[rustfmt::skip]
pub const SECTIONS: [(&str, &[u8]); 3] = [
    (".debug_abbrev", &[
        1, 0x11, 0,  // abbreviation 1: a compile unit without children
        0x10, 0x17,  // its line program, as an offset
        0x11, 0x01,  // its first address
        0x12, 0x01,  // its last address
        0, 0, 0,
    ]),
    (".debug_info", &[
        20, 0, 0, 0, 4, 0, 0, 0, 0, 0, 4,  // length, version 4, abbreviations at 0, addresses of 4 bytes
        1, 0, 0, 0, 0, 1, 0, 0, 0, 0xff, 0xff, 0xff, 0x7f,
    ]),
    (".debug_line", &[
        37, 0, 0, 0, 4, 0, 13, 0, 0, 0,  // length, version 4, length of the header's rest
        1, 1, 1, 0, 1, 1,                // steps of 1, no standard opcodes
        0, b'-', 0, 0, 0, 0, 0,          // no folders, one file
        0, 5, 2, 1, 0, 0, 0, 1,          // a row at the first address
        0, 5, 2, 0xff, 0xff, 0xff, 0x7f, 0, 1, 1,  // the end, at the last
    ]),
];
