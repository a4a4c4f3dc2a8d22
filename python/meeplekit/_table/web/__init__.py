"""A session as a page in the browser.

`controls` and `games` say what can be clicked, `table` holds the game between requests, `display`
turns it into what the page shows, and `server` carries that. Only `server` needs the extra `web`.
"""
