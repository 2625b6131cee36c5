package dev.drover.library;

import dev.drover.component.model.DroverException;
import dev.drover.routing.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.PluginHelper;

/** Finds files by one of Camel's patterns, such as {@code classpath:drover/*.template.yaml}. */
final class ResourceFiles {
    private ResourceFiles() {}

    static Collection<Resource> find(CamelContext camel, String pattern) {
        try {
            return PluginHelper.getPackageScanResourceResolver(camel).findResources(pattern);
        } catch (Exception e) {
            throw new DroverException("%s cannot be listed: %s".formatted(pattern, DroverException.describe(e)), e);
        }
    }

    /** Returns the files by their names without the folder. */
    static Map<String, SourceFile> read(CamelContext camel, String pattern) {
        Map<String, SourceFile> files = new HashMap<>();
        for (Resource resource : find(camel, pattern)) {
            try (InputStream content = resource.getInputStream()) {
                SourceFile file = SourceFile.of(resource.getLocation(), content.readAllBytes());
                SourceFile other = files.putIfAbsent(file.name(), file);
                if (other != null && !other.text().equals(file.text())) {
                    throw new DroverException("%s and %s have the same name. Keep one.".formatted(other, file));
                }
            } catch (IOException e) {
                throw new DroverException("%s cannot be read.".formatted(resource.getLocation()), e);
            }
        }
        return files;
    }
}
