package dev.drover.app.settings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.capability.Capability;
import dev.drover.component.model.DroverException;
import dev.drover.routing.source.Placeholder;
import dev.drover.routing.source.RouteSet;
import dev.drover.settings.Settings;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.util.ReflectionUtils;

/**
 * Binds and validates Drover's settings, and gives access to any other Spring property that a placeholder in a route
 * can name.
 */
public final class LoadedSettings {
    private static final String PREFIX = "drover";
    private static final Pattern PER_REPLICA_SETTINGS =
            Pattern.compile("drover\\.(shard|leader\\..*|jmx\\..*|stacks\\.(dead-letter-)?queue)");

    private final Environment environment;
    private final Settings settings;
    private final List<Capability> capabilities = new ArrayList<>();
    private final List<Capability> enabled;
    private final Map<String, String> textValues = new TreeMap<>();

    /**
     * Binds all settings from a Spring environment.
     *
     * @throws RuntimeException if a setting is unknown or has a bad value
     */
    public LoadedSettings(Environment environment) {
        this.environment = environment;
        // Unknown environment variables are not errors: Kubernetes gives each Pod variables such as DROVER_PORT when a
        // Service is named drover.

        BindHandler strict = new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
        Binder binder = Binder.get(environment);
        // The capabilities' settings are bound first, so that the strict handler already knows their names when it
        // checks everything under the prefix.
        Map<Class<? extends Capability>, Object> ownSettings = new LinkedHashMap<>();
        for (Class<? extends Capability> type : CapabilityScanner.TYPES) {
            Bindable<?> target = Bindable.of(CapabilityScanner.settingsTypeOf(type));
            ownSettings.put(type, binder.bindOrCreate(PREFIX + "." + Capability.nameOf(type), target, strict));
        }
        this.settings = binder.bind(PREFIX, Bindable.of(Settings.class), strict).get();
        ownSettings.forEach((type, own) -> capabilities.add(CapabilityScanner.create(type, own, settings)));
        this.enabled = CapabilityScanner.enabled(capabilities, settings.capabilities());
        addTextValues(PREFIX, settings);
        capabilities.forEach(capability -> addTextValues(PREFIX + "." + capability.name(), capability.settings()));
    }

    /**
     * Loads the settings for a command. Each map overrides the maps after it, and all of them override the environment
     * variables and configuration files that the operator would read.
     */
    public static LoadedSettings of(List<Map<String, String>> given) {
        return loadWithOverrides(new StandardEnvironment(), given);
    }

    /**
     * Loads the settings like {@link #of}, for a command that makes no connection. A default AWS region is supplied, so
     * that {@code drover.capabilities=auto} enables every capability.
     */
    public static LoadedSettings offline(List<Map<String, String>> given) {
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addLast(new MapPropertySource("offline", Map.of("AWS_DEFAULT_REGION", "us-east-1")));
        return loadWithOverrides(environment, given);
    }

    /** Reads arguments of the form {@code --NAME=VALUE}. */
    public static Map<String, String> parse(List<String> arguments) {
        Map<String, String> given = new LinkedHashMap<>();
        for (String argument : arguments) {
            if (!argument.matches("(?s)--[^=]+=.*")) {
                throw new DroverException("\"%s\" is not a setting. Write it as --NAME=VALUE.".formatted(argument));
            }
            String[] parts = argument.substring("--".length()).split("=", 2);
            given.put(parts[0], parts[1]);
        }
        return given;
    }

    public Settings settings() {
        return settings;
    }

    /** Returns the settings of one capability, whether or not the capability is enabled. */
    public <T extends Record> T settings(Class<T> type) {
        return capabilities.stream()
                .map(Capability::settings)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    /** Returns all capabilities, including those that are not enabled. */
    public List<Capability> capabilities() {
        return List.copyOf(capabilities);
    }

    public List<Capability> enabled() {
        return enabled;
    }

    /** Returns the folders of custom routes: the one in {@code drover.routes.dir}, and the one that Camel K mounts. */
    public List<Path> routeFolders() {
        return Stream.concat(settings.routes().folder().stream(), CamelKMounts.folder(environment).stream())
                .toList();
    }

    /** Returns Drover's own settings by name, with each value in a text form that both Spring and Camel can read. */
    public Map<String, String> asText() {
        return Collections.unmodifiableMap(textValues);
    }

    public Optional<String> value(String name) {
        return Optional.ofNullable(textValues.get(name)).or(() -> Optional.ofNullable(environment.getProperty(name)));
    }

    /**
     * Returns the settings that the operator stores beside its active route files: Drover's own settings, and any other
     * properties that a placeholder in the routes refers to. Settings that may differ between replicas are left out.
     */
    public Map<String, String> usedBy(RouteSet routes) {
        Map<String, String> used = new TreeMap<>(textValues);
        routes.elements().stream()
                .flatMap(element -> Placeholder.in(element).stream())
                .map(Placeholder::setting)
                .forEach(name -> value(name).ifPresent(value -> used.put(name, value)));
        used.keySet().removeIf(PER_REPLICA_SETTINGS.asMatchPredicate());
        return used;
    }

    private static LoadedSettings loadWithOverrides(StandardEnvironment environment, List<Map<String, String>> given) {
        for (int rank = given.size() - 1; rank >= 0; rank--) {
            environment
                    .getPropertySources()
                    .addFirst(new MapPropertySource("given-" + rank, Map.copyOf(given.get(rank))));
        }
        ConfigurationPropertySources.attach(environment);
        ConfigDataEnvironmentPostProcessor.applyTo(environment);
        return new LoadedSettings(environment);
    }

    /** Adds a setting to {@link #textValues}. A Java record is a group of settings, and adds each of its components. */
    private void addTextValues(String name, Object value) {
        if (value instanceof Record group) {
            for (RecordComponent field : group.getClass().getRecordComponents()) {
                addTextValues(
                        name + "." + DataObjectPropertyName.toDashedForm(field.getName()),
                        requireNonNull(ReflectionUtils.invokeMethod(field.getAccessor(), group)));
            }
        } else if (value instanceof List<?> items) {
            textValues.put(name, items.stream().map(String::valueOf).collect(joining(",")));
        } else {
            textValues.put(name, value instanceof Duration time ? time.toMillis() + "ms" : value.toString());
        }
    }
}
