package dev.drover.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Drives the headless Chromium on the PATH, for the tests of the status page and the console. The browser can resolve only localhost. */
public final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    /** Starts the browser. If Chromium is missing, the test is skipped with a notice, or fails in CI. */
    public Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1500,1000",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    public void open(String url) {
        driver.get(url);
    }

    public String text(String css) {
        return driver.findElement(By.cssSelector(css)).getText();
    }

    /** Waits for an element with exactly the given text, and clicks the element. */
    public void click(String text) {
        Fixtures.eventually(() -> driver.findElement(By.xpath("//*[normalize-space(text())='" + text + "']"))
                .click());
    }

    public String url() {
        return driver.getCurrentUrl();
    }

    public List<String> texts(String css) {
        return driver.findElements(By.cssSelector(css)).stream()
                .map(WebElement::getText)
                .toList();
    }

    public void clickOn(String css) {
        Fixtures.eventually(() -> driver.findElement(By.cssSelector(css)).click());
    }

    /** Sends keys to whichever element has the focus. */
    public void type(CharSequence keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Presses the tab key until an element that matches the selector has the focus. */
    public void tabTo(String css) {
        Fixtures.eventually(() -> {
            for (int presses = 0;
                    presses < 50 && !isTrue("document.activeElement.matches(arguments[0])", css);
                    presses++) {
                type(Keys.TAB);
            }
            assertThat(isTrue("document.activeElement.matches(arguments[0])", css))
                    .isTrue();
        });
    }

    /** Returns whether the middle of an element is on the screen, and is not scrolled out of its pane or covered. */
    public boolean isInView(String css) {
        return isTrue("""
                (element => (box => element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))
                    (element.getBoundingClientRect()))(document.querySelector(arguments[0]))""", css);
    }

    /** Saves a picture of the window as {@code target/screenshots/NAME.png}. */
    public void screenshot(String name) {
        Workspace.io(() -> Files.write(
                Files.createDirectories(Tools.project("target/screenshots")).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES)));
    }

    /** Saves pictures of the page in light, in dark and in a narrow window, in which it must not scroll sideways. */
    public void screenshotInEachLook(String name) {
        screenshot(name);
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
        screenshot(name + "-dark");
        driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of()));
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 380, "height", 1300, "deviceScaleFactor", 1, "mobile", false));
        screenshot(name + "-narrow");
        assertThat(isTrue("document.documentElement.scrollWidth <= innerWidth", ""))
                .as(name)
                .isTrue();
        driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    private boolean isTrue(String script, String argument) {
        return Boolean.TRUE.equals(driver.executeScript("return " + script, argument));
    }

    private static File program(String name) {
        Optional<File> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst();
        if (found.isEmpty()) {
            Fixtures.skipOrFailInCi("The browser's tests cannot run here: " + name + " is not on the PATH.");
        }
        return found.orElseThrow();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
