//! An element of a Tiled file, and reading its attributes with errors by line.

use std::fmt::Display;
use std::str::FromStr;

use dacapo_core::map::{Properties, Property};
use dacapo_core::{Color, Error, Result, Vec2, vec2};

use crate::markup::{self, Lines};

#[derive(Clone, Default)]
pub(super) struct Element {
    pub tag: String,
    /// Of two with one name, the later counts.
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// 0 in JSON, whose parser keeps no lines.
    pub line: usize,
}

impl Element {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = markup::text(bytes)?;
        if text.trim_start().starts_with('{') {
            return Ok(super::json::root(markup::json(text)?));
        }
        let document = markup::xml(text)?;
        Ok(Self::from_xml(document.root_element(), &mut Lines::new(document.input_text())))
    }

    fn from_xml(node: roxmltree::Node, lines: &mut Lines) -> Self {
        Self {
            line: lines.at(node.range().start),
            tag: node.tag_name().name().into(),
            attributes: node
                .attributes()
                .map(|attribute| (attribute.name().into(), attribute.value().into()))
                .collect(),
            text: node.children().filter(|child| child.is_text()).filter_map(|child| child.text()).collect(),
            children: node
                .children()
                .filter(|child| child.is_element())
                .map(|child| Self::from_xml(child, lines))
                .collect(),
        }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        match (self.line, self.get("name")) {
            (0, None) => Error::about(format!("in some {}", self.tag), cause),
            (0, Some(name)) => Error::about(format!("in the {} {name:?}", self.tag), cause),
            (line, _) => markup::at_line(line, cause),
        }
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &'static str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.tag == tag)
    }

    /// An attribute that is there and not empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    /// What newer versions call the class, and older ones the type.
    pub fn class(&self) -> Option<&str> {
        self.attributes
            .iter()
            .rfind(|(key, value)| matches!(key.as_str(), "class" | "type") && !value.is_empty())
            .map(|(_, value)| value.as_str())
    }

    pub fn parse<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.get(name)
            .map(|text| text.trim().parse().map_err(|_| self.error(format!("{name} can't be {text:?}"))))
            .transpose()
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.parse(name)?.ok_or_else(|| self.error(format!("the {} has no {name}", self.tag)))
    }

    pub fn number(&self, name: &str, default: f32) -> Result<f32> {
        let number = self.parse(name)?.unwrap_or(default);
        if number.is_finite() { Ok(number) } else { Err(self.error(format!("{name} can't be {number}"))) }
    }

    pub fn pair(&self, x: &str, y: &str, default: f32) -> Result<Vec2> {
        Ok(vec2(self.number(x, default)?, self.number(y, default)?))
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |text| !matches!(text, "0" | "false"))
    }

    /// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        let Some(digits) = self.get(name).map(|text| text.trim_start_matches('#')) else { return Ok(None) };
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(rgb)) => Ok(Some(Color::hex(rgb))),
            (8, Ok(argb)) => Ok(Some(Color { a: (argb >> 24) as u8, ..Color::hex(argb) })),
            _ => Err(self.error(format!("{name} can't be {digits:?}"))),
        }
    }

    /// Its properties, over those that it inherits.
    pub fn properties(&self, inherited: &Properties) -> Result<Properties> {
        let mut properties = inherited.clone();
        for property in self.all("properties").flat_map(|list| list.all("property")) {
            properties.0.insert(property.get("name").unwrap_or_default().into(), property.value()?);
        }
        Ok(properties)
    }

    fn value(&self) -> Result<Property> {
        Ok(match self.get("type") {
            Some("bool") => Property::Flag(self.flag("value", false)),
            Some("int" | "float") => Property::Number(self.parse("value")?.unwrap_or(0.0)),
            Some("color") => Property::Color(self.color("value")?.unwrap_or(Color::CLEAR)),
            Some("object") => Property::Object(self.parse("value")?.unwrap_or(0)),
            Some("class") => Property::Class(self.properties(&Properties::default())?),
            Some("list") => Property::List(self.all("item").map(Self::value).collect::<Result<_>>()?),
            _ => Property::Text(self.get("value").unwrap_or(&self.text).into()),
        })
    }
}
