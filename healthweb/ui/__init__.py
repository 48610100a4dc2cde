"""The pages. The server decides all that a page shows (`present`), pushes what changed (`live`), and hears of clicks
(`states`); `components` and `pages` only draw it."""
