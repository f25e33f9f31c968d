"""Plays the task `mail-new-label` with a fixed Selenium script.

pip install selenium     # and a chromedriver of the same version as the kit's Chromium
cuakit run --agent command --command 'python with_selenium.py' --task-filter mail-new-label
"""

import os
import re
import shutil
import sys
from urllib.parse import urlsplit

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions
from selenium.webdriver.support.wait import WebDriverWait


def attach() -> webdriver.Chrome:
    # Without the driver's path, Selenium starts Selenium Manager, which downloads one and sends statistics.
    path = shutil.which("chromedriver") or sys.exit("chromedriver is not on PATH")
    options = webdriver.ChromeOptions()
    options.debugger_address = urlsplit(os.environ["CUAKIT_CDP_URL"]).netloc
    return webdriver.Chrome(options, webdriver.ChromeService(path))


def create_label(driver: webdriver.Chrome, name: str, color: str) -> None:
    wait = WebDriverWait(driver, timeout=30, poll_frequency=0.1)
    driver.find_element(By.CSS_SELECTOR, "button[aria-label='Create new label']").click()
    dialog = wait.until(expected_conditions.visibility_of_element_located((By.TAG_NAME, "dialog")))
    dialog.find_element(By.NAME, "name").send_keys(name)
    dialog.find_element(By.CSS_SELECTOR, f"[aria-label='{color}' i]").click()
    dialog.find_element(By.XPATH, ".//button[normalize-space()='Create']").click()
    wait.until(expected_conditions.invisibility_of_element(dialog))


def main() -> None:
    os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}
    wanted = re.search(r"label called “(.+)” and make it (\w+)", os.environ["CUAKIT_INSTRUCTION"])
    if not wanted:
        sys.exit("This script plays only mail-new-label")
    with attach() as driver:
        create_label(driver, wanted[1], wanted[2])
    print(f"Created {wanted[1]}")


if __name__ == "__main__":
    main()
