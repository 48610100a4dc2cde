"""The options of one server, from flags or from `HEALTHWEB_*` variables."""

from ipaddress import ip_network
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

PREFIX = "HEALTHWEB_"
SQLITE = "sqlite:///"
SWITCH = "true or false"


class StartError(Exception):
    """Why the server cannot start, as one plain sentence for whoever started it."""


class Settings(BaseSettings):
    """Each description completes the sentence "It must be ...". Paths are made absolute."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    port: int = Field(default=3000, ge=1, le=65535, description="a whole number from 1 to 65535")
    host: str = Field(default="0.0.0.0", min_length=1, description="a name or address of this machine")
    data: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("healthweb", appauthor=False), description="a folder"
    )
    database_url: str | None = Field(default=None, repr=False, description="a database URL")
    public_url: str | None = Field(
        default=None,
        pattern=r"^https?://[\w.:\[\]-]+/?$",
        description="an address with no path, such as https://wounds.example",
    )
    trusted_proxies: str = Field(default="", description="addresses or networks, separated by commas")
    creator_key: str | None = Field(
        default=None, repr=False, pattern=r"^[!-~]{12,200}$", description="12 or more ASCII characters, with no spaces"
    )
    demo: bool = Field(default=False, description=SWITCH)
    no_browser: bool = Field(default=False, description=SWITCH)
    no_rate_limits: bool = Field(default=False, description=SWITCH)

    @field_validator("data")
    @classmethod
    def _absolute_folder(cls, folder: Path) -> Path:
        try:
            return folder.expanduser().resolve()
        except RuntimeError as error:
            raise ValueError(error) from error

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, listed: str) -> str:
        return ",".join(str(ip_network(proxy.strip())) for proxy in listed.split(",") if proxy.strip())

    @field_validator("database_url")
    @classmethod
    def _absolute_sqlite_file(cls, url: str | None) -> str | None:
        if not url or not url.startswith(SQLITE) or url.removeprefix(SQLITE).startswith((":memory:", "file:")):
            return url or None
        return SQLITE + Path(url.removeprefix(SQLITE)).absolute().as_posix()


def read_settings(**flags: Any) -> Settings:
    """The settings, with the flags that were given (those not None) winning over the environment."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else PREFIX + name.upper()
        wanted = Settings.model_fields[name].description
        given_instead = f", not {problem['input']!r}" if Settings.model_fields[name].repr else ""
        raise StartError(f"{source} must be {wanted}{given_instead}.") from None
