//! Numbers of any width, packed into bytes from the lowest bit up.

pub(crate) struct BitWriter<'a> {
    buffer: &'a mut [u8],
    written: usize,
}

impl<'a> BitWriter<'a> {
    /// `buffer` holds zeros, and has room for all that is written.
    pub(crate) fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, written: 0 }
    }

    /// The lowest `width` bits of `value`, up to 32.
    pub(crate) fn put(&mut self, value: u32, width: u32) {
        let (first, offset) = (self.written / 8, self.written % 8);
        self.written += width as usize;
        let bits = (u64::from(value) & mask(width)) << offset;
        let bytes = &mut self.buffer[first..self.written.div_ceil(8)];
        bytes.iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, new)| *byte |= new);
    }

    /// Elias's gamma code, in which small numbers are short. `value` is above 0.
    pub(crate) fn put_gamma(&mut self, value: u32) {
        let width = value.ilog2();
        self.put(1 << width, width + 1);
        self.put(value, width);
    }

    pub(crate) fn byte_len(&self) -> usize {
        self.written.div_ceil(8)
    }
}

/// Each call gives `None` if the bytes run out.
pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    read: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, read: 0 }
    }

    pub(crate) fn take(&mut self, width: u32) -> Option<u32> {
        let (first, offset) = (self.read / 8, self.read % 8);
        self.read += width as usize;
        let bytes = self.bytes.get(first..self.read.div_ceil(8))?;
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        Some((bits >> offset & mask(width)) as u32)
    }

    /// In two's complement.
    pub(crate) fn take_signed(&mut self, width: u32) -> Option<i32> {
        Some((self.take(width)? << (32 - width)).cast_signed() >> (32 - width))
    }

    /// One of over 32 bits is read as the largest.
    pub(crate) fn take_gamma(&mut self) -> Option<u32> {
        for width in 0..u32::BITS {
            if self.take(1)? == 1 {
                return Some(1 << width | self.take(width)?);
            }
        }
        Some(u32::MAX)
    }

    /// How many bytes were read, unless the last one's unused bits are not all zero.
    pub(crate) fn finish(mut self) -> Option<usize> {
        let unused = self.read.next_multiple_of(8) - self.read;
        (self.take(unused as u32)? == 0).then_some(self.read / 8)
    }
}

fn mask(width: u32) -> u64 {
    (1 << width) - 1
}
