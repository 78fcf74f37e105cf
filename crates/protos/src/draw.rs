use nullwell_core::Builder;

pub(crate) fn register(_builder: &mut Builder) {}
