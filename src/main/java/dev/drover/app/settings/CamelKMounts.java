package dev.drover.app.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.drover.component.model.DroverException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.env.EnvironmentPostProcessor;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.Ordered;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertiesPropertySource;
import org.springframework.core.io.FileSystemResource;

/**
 * Reads the files that a Camel K operator mounts in an Integration's Pod: the properties of {@code kamel run -p}, and the
 * ConfigMaps and Secrets of {@code --config} and {@code --resource}. Outside such a Pod, there are none.
 */
public final class CamelKMounts implements EnvironmentPostProcessor, Ordered {
    /** Camel K sets this variable in every Integration's container, to /etc/camel/conf.d. */
    private static final String CONFIGURATION_FOLDER = "CAMEL_K_CONF_D";

    private static final String SECRETS = "_secrets";

    /** Returns the folder that has everything which Camel K mounts, and so any route files among that. */
    public static Optional<Path> folder(Environment environment) {
        return configurationFolder(environment).map(Path::getParent).filter(Files::isDirectory);
    }

    /** Returns the values of the properties that come from Secrets. */
    public static List<String> secretValues(Environment environment) {
        return configurationFolder(environment).stream()
                .flatMap(folder -> mountedIn(folder.resolve(SECRETS)))
                .flatMap(source -> Stream.of(source.getPropertyNames()).map(source::getProperty))
                .map(String::valueOf)
                .toList();
    }

    /** The sources are added before Spring's configuration files are, and so take precedence over those. */
    @Override
    public int getOrder() {
        return ConfigDataEnvironmentPostProcessor.ORDER - 1;
    }

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        configurationFolder(environment).stream()
                .flatMap(folder -> Stream.of(
                                Stream.of(folder.resolve("user.properties"))
                                        .filter(Files::exists)
                                        .flatMap(CamelKMounts::read),
                                mountedIn(folder.resolve(SECRETS)),
                                mountedIn(folder.resolve("_configmaps")))
                        .flatMap(sources -> sources))
                .forEach(environment.getPropertySources()::addLast);
    }

    private static Optional<Path> configurationFolder(Environment environment) {
        return Optional.ofNullable(environment.getProperty(CONFIGURATION_FOLDER))
                .map(Path::of);
    }

    /** Reads the keys of each ConfigMap or Secret, which has a folder of its own. */
    private static Stream<EnumerablePropertySource<?>> mountedIn(Path parent) {
        return entriesOf(parent)
                .flatMap(CamelKMounts::entriesOf)
                .filter(Files::isRegularFile)
                .flatMap(CamelKMounts::read);
    }

    /** Leaves out the names that start with two dots, under which a mounted volume keeps a second copy of its files. */
    private static Stream<Path> entriesOf(Path folder) {
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> !name.startsWith(".."))
                .sorted()
                .map(folder::resolve);
    }

    /** A file of properties, or application.yaml, holds many properties. Other YAML is routes, and any other key is one property. */
    private static Stream<EnumerablePropertySource<?>> read(Path file) {
        String name = file.getFileName().toString();
        FileSystemResource resource = new FileSystemResource(file);
        try {
            if (name.endsWith(".properties")) {
                // A byte order mark would become a part of the first name.
                Properties properties = new Properties();
                properties.load(
                        new StringReader(resource.getContentAsString(UTF_8).replaceFirst("^\uFEFF", "")));
                return Stream.of(new PropertiesPropertySource(file.toString(), properties));
            }
            if (name.matches("application\\.ya?ml")) {
                return Lists.reverse(new YamlPropertySourceLoader().load(file.toString(), resource)).stream()
                        .map(source -> (EnumerablePropertySource<?>) source);
            }
            return name.matches("(?i).*\\.ya?ml")
                    ? Stream.empty()
                    : Stream.of(new MapPropertySource(
                            file.toString(),
                            Map.of(name, resource.getContentAsString(UTF_8).replaceFirst("\r?\n$", ""))));
        } catch (IOException e) {
            throw new DroverException("%s cannot be read: %s".formatted(file, DroverException.describe(e)), e);
        }
    }
}
