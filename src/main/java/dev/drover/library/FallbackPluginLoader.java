package dev.drover.library;

import org.apache.camel.spi.TypeConverterLoader;
import org.apache.camel.spi.TypeConverterRegistry;

/**
 * Loads the {@link DroverPlugin} where Camel does not find it, and adds no type converter. Camel Main looks for plug-ins
 * only with the system class loader, which does not hold the application under {@code mvn camel:run} or {@code
 * exec:java}. It looks for type converters with the application's class loader.
 */
public final class FallbackPluginLoader implements TypeConverterLoader {
    @Override
    public void load(TypeConverterRegistry registry) {
        new DroverPlugin().load(registry.getCamelContext());
    }
}
