//! Tables of constants that look random to a compressor, and that the page can work out instead.

struct Table {
    /// Its first bytes, as a little-endian number.
    start: u128,
    length_bytes: usize,
    crc32: u32,
}

/// In the order of `TABLES` in `shell.js`.
const TABLES: [Table; 2] = [
    // CRC-32, sixteen bytes at a time, in the crate `crc32fast`.
    Table {
        start: 0x990951ba_ee0e612c_77073096_00000000,
        length_bytes: 16 * 256 * 4,
        crc32: 0x506a320a,
    },
    // The powers of five with which the standard library reads a float.
    Table { start: 0x113faa2906a13b3f_eef453d6923bd65a, length_bytes: 651 * 16, crc32: 0xb8c6b0c7 },
];

/// Fills each table with zeros, and says where it is. One that is absent or has changed is at 0.
pub(super) fn blank(wasm: &mut [u8]) -> [usize; TABLES.len()] {
    TABLES.map(|table| {
        let start = table.start.to_le_bytes();
        let is_whole = |bytes: &[u8]| {
            let mut crc = flate2::Crc::new();
            crc.update(bytes);
            crc.sum() == table.crc32
        };
        let mut places = wasm.windows(table.length_bytes);
        let place = places.position(|it| it[0] == start[0] && it[..16] == start && is_whole(it));
        place.inspect(|&place| wasm[place..][..table.length_bytes].fill(0)).unwrap_or(0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_blanked_only_if_it_is_whole() {
        let next = |crc: u32| (0..8).fold(crc, |crc, _| (crc >> 1) ^ ((crc & 1) * 0xedb88320));
        let mut words = Vec::from_iter((0..256).map(next));
        (0..15 * 256).for_each(|index| words.push(next(words[index])));
        let table = words.into_iter().flat_map(u32::to_le_bytes);
        let mut wasm = Vec::from_iter([7; 9].into_iter().chain(table).chain([7]));

        let mut changed = wasm.clone();
        changed[9000] ^= 1;
        let before = changed.clone();
        assert_eq!((blank(&mut changed), changed == before), ([0, 0], true));

        assert_eq!(blank(&mut wasm), [9, 0]);
        assert_eq!(wasm, [&[7; 9][..], &[0; 16_384], &[7]].concat());
    }
}
