//! The custom properties that Tiled lets anything have.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Color;

/// One property's value.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Property {
    /// A bool.
    Flag(bool),
    /// An int or a float.
    Number(f64),
    /// A string, an enum, or a file's path.
    Text(String),
    /// A colour.
    Color(Color),
    /// The id of an object, or 0 for none.
    Object(u32),
    /// A class's members. Tiled stores only those that differ from the class's defaults.
    Class(Properties),
    /// A list.
    List(Vec<Property>),
}

/// Properties by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Properties(pub BTreeMap<String, Property>);

impl Properties {
    /// A property of any type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// Whether a bool property is there and true.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Property::Flag(true))
    }

    /// An int or float property.
    pub fn number(&self, name: &str) -> Option<f32> {
        if let Property::Number(number) = self.get(name)? { Some(*number as f32) } else { None }
    }

    /// A colour property.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Property::Color(color) = self.get(name)? { Some(*color) } else { None }
    }

    /// A string property.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(text) = self.get(name)? { Some(text) } else { None }
    }
}
