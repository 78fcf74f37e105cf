//! Takes a record apart into its shape and its values.

use crate::needs::Needs;
use mlua::{Lua, MultiValue, Value};
use serde::ser::{Impossible, Serialize, SerializeStruct, SerializeTuple, Serializer};
use std::fmt::Error;

/// A field's name. Names are compared on every call, and so by their addresses.
#[derive(Clone, Copy)]
pub(super) struct Name(pub &'static str);

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

/// A step in the walk through a record.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece {
    Open,
    Field(Name),
    /// A field that is not needed.
    Skipped(Name),
    Item,
    Leaf,
    Close,
}

/// A serializer that refuses whatever has no fixed shape: lists, maps and variants with data.
pub(super) struct Flat<'a> {
    pub lua: &'a Lua,
    /// What is needed of the value that comes next.
    pub needs: &'a Needs,
    pub shape: Vec<Piece>,
    pub leaves: MultiValue,
}

type Done = Result<(), Error>;

impl Flat<'_> {
    fn leaf(&mut self, value: Value) -> Done {
        self.shape.push(Piece::Leaf);
        self.leaves.push_back(value);
        Ok(())
    }

    fn mark(&mut self, piece: Piece) -> &mut Self {
        self.shape.push(piece);
        self
    }
}

macro_rules! numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, number: $type) -> Done {
            self.leaf(Value::Number(number as f64))
        }
    )*};
}

macro_rules! refused {
    ($($method:ident($($parameter:ty),*) -> $output:ty;)*) => {$(
        fn $method(self, $(_: $parameter),*) -> Result<$output, Error> {
            Err(Error)
        }
    )*};
}

impl Serializer for &mut Flat<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeStruct = Self;
    type SerializeTuple = Self;
    type SerializeSeq = Impossible<(), Error>;
    type SerializeMap = Impossible<(), Error>;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_f32: f32);
    numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_f64: f64);

    refused! {
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(&'static str) -> ();
        serialize_seq(Option<usize>) -> Self::SerializeSeq;
        serialize_map(Option<usize>) -> Self::SerializeMap;
        serialize_tuple_struct(&'static str, usize) -> Self::SerializeTupleStruct;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTupleVariant;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Self::SerializeStructVariant;
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: &'static str, _: u32, _: &'static str, _: &T) -> Done {
        Err(Error)
    }

    fn serialize_bool(self, boolean: bool) -> Done {
        self.leaf(Value::Boolean(boolean))
    }

    fn serialize_str(self, text: &str) -> Done {
        self.leaf(Value::String(self.lua.create_string(text).map_err(|_| Error)?))
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Done {
        self.serialize_str(variant)
    }

    fn serialize_none(self) -> Done {
        self.leaf(Value::Nil)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self.mark(Piece::Open))
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Error> {
        Ok(self.mark(Piece::Open))
    }
}

impl SerializeStruct for &mut Flat<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Done {
        let record = self.needs;
        let Some(needs) = record.of_field(name) else {
            self.mark(Piece::Skipped(Name(name)));
            return Ok(());
        };
        self.needs = needs;
        value.serialize(self.mark(Piece::Field(Name(name))))?;
        self.needs = record;
        Ok(())
    }

    fn end(self) -> Done {
        self.mark(Piece::Close);
        Ok(())
    }
}

impl SerializeTuple for &mut Flat<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(self.mark(Piece::Item))
    }

    fn end(self) -> Done {
        SerializeStruct::end(self)
    }
}
