package dev.drover.sandbox.installed;

import dev.drover.component.model.DroverException;
import java.io.IOException;
import java.nio.file.Path;

/** Locates the folder in which {@code ./drover} has installed the pinned programs. */
public final class InstalledTools {
    private InstalledTools() {}

    public static Path folder() {
        String folder = System.getenv("DROVER_TOOLS");
        if (folder == null) {
            throw new DroverException("DROVER_TOOLS is not set. Run this through ./drover, which installs the tools.");
        }
        return Path.of(folder);
    }

    /** Returns the folder of a Python package that is installed with moto and cfn-lint. */
    public static Path pythonPackage(String name) throws IOException {
        Path environment = folder().resolve("aws");
        // The program is a link to one that is named after its version, as the folder of its packages is.
        Path python = environment.resolve("bin/python").toRealPath().getFileName();
        return environment
                .resolve("lib")
                .resolve(python)
                .resolve("site-packages")
                .resolve(name);
    }
}
