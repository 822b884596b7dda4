"""Take the README's screenshots in a real JupyterLab: python -m tools.screenshots"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser.lab import chromium, close, jupyter_lab, set_theme

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SHOTS = {"explorer": ("romania", 3, "Light"), "ao_star": ("border_crossing", 44, "Dark")}

if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as scratch,
        chromium() as browser,
        jupyter_lab(browser, Path(scratch)) as lab,
    ):
        for name, (problem, step, theme) in SHOTS.items():
            cell = f"import aisearch as ai; ai.explore(ai.problems.{problem}())"
            page = lab.run(cell, size=(1440, 900), zoom=1.5)
            set_theme(page, theme)
            page.get_by_role("slider").fill(str(step))
            page.get_by_role("slider").blur()
            image = Image.open(BytesIO(page.locator(".ais-stage").screenshot())).convert("RGB")
            image.quantize(255, Image.Quantize.MAXCOVERAGE).save(IMAGES / f"{name}.png")
            close(page)
