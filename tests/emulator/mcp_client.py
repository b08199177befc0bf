"""Drives `ts2068 mcp` with the protocol's official client. The one argument is the binary."""

import asyncio
import base64
import sys

from mcp import Client, StdioServerParameters

LISTING = """\
10 DIM m(3): LET total=0
20 FOR i=1 TO 4
30 LET total=total+m(i)
40 NEXT i
"""


async def find_the_bug(binary: str) -> None:
    async with Client(StdioServerParameters(command=binary, args=["mcp"])) as client:
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {"script", "run_listing", "screen_text", "screenshot"}
        # Some clients cut a longer description short.
        assert all(0 < len(tool.description) <= 2048 for tool in tools)

        result = await client.call_tool("run_listing", {"listing": LISTING})
        assert result.is_error and "3 Subscript wrong, 30:1" in result.content[0].text, result

        result = await client.call_tool("script", {"commands": "step-back\nwhere\nvariable i"})
        assert not result.is_error and result.content[0].text.startswith("30:1\n4\n"), result

        try:
            await asyncio.wait_for(client.call_tool("script", {"commands": "wait 4000000000"}), 0.5)
            raise AssertionError("the wait has ended")
        except asyncio.TimeoutError:
            pass
        assert "Subscript wrong" in (await client.call_tool("screen_text")).content[0].text

        image = (await client.call_tool("screenshot")).content[0]
        assert image.mime_type == "image/png" and base64.b64decode(image.data).startswith(b"\x89PNG")


asyncio.run(find_the_bug(sys.argv[1]))
