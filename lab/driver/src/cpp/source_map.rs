//! Maps offsets in preprocessed text to the files that it came from.

use std::ops::Range;

use dictlab_source::{Name, Span};

use crate::source_file::SourceFile;

#[derive(Debug, Default)]
pub(crate) struct SourceMap {
    files: Vec<MappedFile>,
    /// In output order, with no gaps.
    segments: Vec<Segment>,
}

#[derive(Debug)]
struct MappedFile {
    path: Name,
    line_starts: Vec<usize>,
}

#[derive(Debug)]
struct Segment {
    output: Range<usize>,
    file_index: usize,
    original: Range<usize>,
}

impl Segment {
    /// Otherwise it is a macro's expansion, and each of its tokens maps to the whole call.
    fn maps_each_byte(&self) -> bool {
        self.output.len() == self.original.len()
    }
}

impl SourceMap {
    pub(super) fn add_file(&mut self, source: &SourceFile) -> usize {
        let line_starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(index, _)| index + 1));
        self.files.push(MappedFile { path: source.path.as_str().into(), line_starts: line_starts.collect() });
        self.files.len() - 1
    }

    pub(super) fn add_segment(&mut self, output: Range<usize>, file_index: usize, original: Range<usize>) {
        let segment = Segment { output, file_index, original };
        match self.segments.last_mut() {
            Some(last)
                if (last.file_index, last.original.end) == (file_index, segment.original.start)
                    && last.maps_each_byte()
                    && segment.maps_each_byte() =>
            {
                (last.output.end, last.original.end) = (segment.output.end, segment.original.end);
            }
            _ => self.segments.push(segment),
        }
    }

    pub(super) fn find_line(&self, file_index: usize, offset: usize) -> u32 {
        self.files[file_index].line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The span in the original files of a span in the preprocessed text.
    pub fn locate_span(&self, span: Span) -> Span {
        let index = self.segments.partition_point(|segment| segment.output.end <= span.start as usize);
        let segment = &self.segments[index.min(self.segments.len() - 1)];
        let Range { mut start, mut end } = segment.original;
        if segment.maps_each_byte() {
            let translate = |offset: u32| (offset as usize - segment.output.start + start).min(end);
            (start, end) = (translate(span.start), translate(span.end));
        }
        Span {
            file: self.files[segment.file_index].path,
            start: start as u32,
            end: end as u32,
            line: self.find_line(segment.file_index, start),
        }
    }
}
