"""What a scenario says to a learner, in English and in Japanese."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from lab.user_files.fields import Fields, Text, invalid

Language = Literal["en", "ja"]


class Translations(Fields):
    """A bare text serves both languages, and so does the only one given."""

    en: Text | None = None
    ja: Text | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.en or self.ja):
            raise invalid("this has no text. Give en:, ja: or both.")
        return self

    def spoken(self, language: Language) -> str:
        return (getattr(self, language) or self.en or self.ja or "").strip()


def _expand(given: Any) -> Any:
    return {"en": given} if isinstance(given, str) else given


TranslatedText = Annotated[
    Translations, BeforeValidator(_expand, json_schema_input_type=str | Translations)
]
