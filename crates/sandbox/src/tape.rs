//! A host value, flattened into tokens. Lua builds tables from a tape, or compares them with one, in a single call,
//! which is several times faster than a call for each field.

use mlua::Error;
use serde::ser::{self, Serialize};
use std::borrow::Cow;

/// A table's token is followed by those of its keys and values, in turn.
pub(crate) enum Token {
    Nil,
    Boolean(bool),
    Number(f64),
    Text(Cow<'static, [u8]>),
    Table { entries: usize, is_list: bool },
}

/// A value as mods see it: null is nil, a list is a plain table, and a variant is its name or a table with that key.
pub struct Tape(pub(crate) Vec<Token>);

impl Tape {
    /// Flattens a value.
    pub fn of(value: &(impl Serialize + ?Sized)) -> mlua::Result<Self> {
        /// Enough for a rule's input.
        const USUAL_TOKENS: usize = 48;
        let mut tape = Self(Vec::with_capacity(USUAL_TOKENS));
        value.serialize(&mut tape).map(|()| tape)
    }

    fn put(&mut self, token: Token) -> mlua::Result<()> {
        self.0.push(token);
        Ok(())
    }

    fn open(&mut self, is_list: bool) -> mlua::Result<OpenTable<'_>> {
        self.0.push(Token::Table { entries: 0, is_list });
        Ok(OpenTable { start: self.0.len() - 1, tape: self })
    }

    /// Wraps the next value in a table, with the variant's name as its key.
    fn variant(&mut self, name: &'static str) -> &mut Self {
        self.0.extend([Token::Table { entries: 1, is_list: false }, Token::Text(name.as_bytes().into())]);
        self
    }
}

#[doc(hidden)]
pub struct OpenTable<'a> {
    tape: &'a mut Tape,
    start: usize,
}

impl OpenTable<'_> {
    /// Counts an entry, and returns its index from 1.
    fn count(&mut self) -> usize {
        let Token::Table { entries, .. } = &mut self.tape.0[self.start] else {
            unreachable!("it was opened there")
        };
        *entries += 1;
        *entries
    }

    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> mlua::Result<()> {
        let index = self.count();
        self.tape.0.push(Token::Number(index as f64));
        value.serialize(&mut *self.tape)
    }

    fn field(&mut self, name: &'static str, value: &(impl Serialize + ?Sized)) -> mlua::Result<()> {
        self.count();
        self.tape.0.push(Token::Text(name.as_bytes().into()));
        value.serialize(&mut *self.tape)
    }
}

/// Methods of a serializer that each put one token.
macro_rules! tokens {
    ($($method:ident($($name:tt: $type:ty),*) => $token:expr;)*) => {$(
        fn $method(self, $($name: $type),*) -> mlua::Result<()> {
            self.put($token)
        }
    )*};
}

/// Methods of a serializer that each open a table.
macro_rules! tables {
    ($($method:ident($($name:tt: $type:ty),*) => $is_list:literal $(under $variant:ident)?;)*) => {$(
        fn $method(self, $($name: $type),*) -> mlua::Result<OpenTable<'a>> {
            self$(.variant($variant))?.open($is_list)
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Tape {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = OpenTable<'a>;
    type SerializeTuple = OpenTable<'a>;
    type SerializeTupleStruct = OpenTable<'a>;
    type SerializeTupleVariant = OpenTable<'a>;
    type SerializeMap = OpenTable<'a>;
    type SerializeStruct = OpenTable<'a>;
    type SerializeStructVariant = OpenTable<'a>;

    tokens! {
        serialize_bool(value: bool) => Token::Boolean(value);
        serialize_i8(value: i8) => Token::Number(value.into());
        serialize_i16(value: i16) => Token::Number(value.into());
        serialize_i32(value: i32) => Token::Number(value.into());
        serialize_i64(value: i64) => Token::Number(value as f64);
        serialize_u8(value: u8) => Token::Number(value.into());
        serialize_u16(value: u16) => Token::Number(value.into());
        serialize_u32(value: u32) => Token::Number(value.into());
        serialize_u64(value: u64) => Token::Number(value as f64);
        serialize_f32(value: f32) => Token::Number(value.into());
        serialize_f64(value: f64) => Token::Number(value);
        serialize_char(value: char) => Token::Text(value.to_string().into_bytes().into());
        serialize_str(value: &str) => Token::Text(value.as_bytes().to_vec().into());
        serialize_bytes(value: &[u8]) => Token::Text(value.to_vec().into());
        serialize_none() => Token::Nil;
        serialize_unit() => Token::Nil;
        serialize_unit_struct(_: &'static str) => Token::Nil;
        serialize_unit_variant(_: &'static str, _: u32, name: &'static str) => Token::Text(name.as_bytes().into());
    }

    tables! {
        serialize_seq(_: Option<usize>) => true;
        serialize_tuple(_: usize) => true;
        serialize_tuple_struct(_: &'static str, _: usize) => true;
        serialize_tuple_variant(_: &'static str, _: u32, name: &'static str, _: usize) => true under name;
        serialize_map(_: Option<usize>) => false;
        serialize_struct(_: &'static str, _: usize) => false;
        serialize_struct_variant(_: &'static str, _: u32, name: &'static str, _: usize) => false under name;
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> mlua::Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> mlua::Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> mlua::Result<()> {
        value.serialize(self.variant(name))
    }
}

/// serde has a trait for each way of filling a table.
macro_rules! fillers {
    ($($trait:ident::$method:ident($($key:ident)?) => $fill:ident;)*) => {$(
        impl ser::$trait for OpenTable<'_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> mlua::Result<()> {
                self.$fill($($key,)? value)
            }

            fn end(self) -> mlua::Result<()> {
                Ok(())
            }
        }
    )*};
}

fillers! {
    SerializeSeq::serialize_element() => item;
    SerializeTuple::serialize_element() => item;
    SerializeTupleStruct::serialize_field() => item;
    SerializeTupleVariant::serialize_field() => item;
    SerializeStruct::serialize_field(name) => field;
    SerializeStructVariant::serialize_field(name) => field;
}

impl ser::SerializeMap for OpenTable<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> mlua::Result<()> {
        self.count();
        key.serialize(&mut *self.tape)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> mlua::Result<()> {
        value.serialize(&mut *self.tape)
    }

    fn end(self) -> mlua::Result<()> {
        Ok(())
    }
}
