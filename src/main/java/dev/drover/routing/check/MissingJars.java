package dev.drover.routing.check;

import dev.drover.engine.run.Lazy;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.SourceLocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Properties;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;

/** Names the Maven artifact that holds a component, a language or a data format of Camel's. */
final class MissingJars {

    private static final Lazy<Properties> ARTIFACTS = new Lazy<>(() -> {
        try {
            return PropertiesLoaderUtils.loadProperties(
                    new ClassPathResource("/camel/artifacts.properties", MissingJars.class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    });

    private MissingJars() {}

    /**
     * Returns an error if Camel has the named thing, but in a jar that is not on the class path.
     *
     * @param kind {@code component}, {@code language} or {@code dataformat}
     */
    static Optional<Diagnostic> check(String kind, String name, SourceLocation location) {
        return Optional.ofNullable(ARTIFACTS.get().getProperty(kind + "." + name))
                .filter(unused -> !isOnClassPath("META-INF/services/org/apache/camel/" + kind + "/" + name))
                .map(artifact ->
                        error("The " + kind.replace("dataformat", "data format") + " " + name, artifact, location));
    }

    static Diagnostic error(String what, String artifact, SourceLocation location) {
        return location.error(
                "%s needs the Maven artifact org.apache.camel:%s. Add its jars to LOADER_PATH.", what, artifact);
    }

    static boolean isOnClassPath(String resource) {
        return MissingJars.class.getClassLoader().getResource(resource) != null;
    }
}
