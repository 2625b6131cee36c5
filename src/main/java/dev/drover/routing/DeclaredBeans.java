package dev.drover.routing;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteElement;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.model.BeanFactoryDefinition;
import org.apache.camel.spi.BeanRepository;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds the beans that the custom files declare under {@code beans}. A bean is created on its first use. It is found
 * only by its name and never by its type, so that Camel cannot wire it into a built-in route.
 */
public final class DeclaredBeans implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(DeclaredBeans.class);

    /** This record holds the beans at one moment, so that a change that fails can go back to the same instances. */
    public record Snapshot(Map<String, DeclaredBean> byName) {}

    private final CamelContext camel;
    private final Map<String, DeclaredBean> beans = new ConcurrentHashMap<>();

    public DeclaredBeans(CamelContext camel) {
        this.camel = camel;
    }

    /** Returns the repository through which Camel finds all the beans. */
    public BeanRepository all() {
        return new ByName(type -> true);
    }

    /** Returns a repository without components and endpoints, for a dry run, which puts fakes in their place. */
    public BeanRepository withoutComponents() {
        return new ByName(type -> !Component.class.isAssignableFrom(type) && !Endpoint.class.isAssignableFrom(type));
    }

    /** Returns the class that a bean's declaration names. The result is empty if a factory method decides it. */
    public Optional<Class<?>> classOf(String name) {
        return Optional.ofNullable(beans.get(name)).flatMap(DeclaredBean::declaredClass);
    }

    /** Returns the class of each bean by its name. The class is {@code Object} where the declaration does not tell it. */
    public Map<String, Class<?>> classes() {
        Map<String, Class<?>> classes = new TreeMap<>();
        beans.keySet().forEach(name -> classes.put(name, classOf(name).orElse(Object.class)));
        return classes;
    }

    public boolean has(String name) {
        return beans.containsKey(name);
    }

    /**
     * Declares a bean, unless one of that name is declared already.
     *
     * @throws InvalidFilesException if Drover has a bean of that name
     */
    void declare(RouteElement element, Supplier<BeanFactoryDefinition<?>> definition) {
        if (has(element.id())) {
            return;
        }
        if (camel.getRegistry().lookupByName(element.id()) != null) {
            throw new InvalidFilesException(
                    element.location().error("Drover has a bean %s. Give yours another name.", element.id()));
        }
        beans.put(element.id(), new DeclaredBean(element, definition.get(), camel));
    }

    /**
     * Creates a declared bean now.
     *
     * @throws InvalidFilesException if the bean cannot be created
     */
    public void create(String name) {
        var unused = requireNonNull(beans.get(name)).instance();
    }

    public Snapshot snapshot() {
        return new Snapshot(Map.copyOf(beans));
    }

    /**
     * Takes beans away without closing them, together with what Camel has made from them. No route may be using them.
     */
    public void withdraw(Set<String> names) {
        for (String name : names) {
            beans.remove(name);
            String scheme = name.replaceFirst("-component$", "");
            // Matches a URI of the bean's component, and one that refers to the bean as #NAME or bean:NAME.
            Pattern use = Pattern.compile(
                    "^((read|effect|leader:[^:]+):/*)?%s:|(#|%%23|bean(:|%%3A)/*)%s(?![-\\w])".formatted(scheme, name));
            for (Endpoint endpoint : List.copyOf(camel.getEndpoints())) {
                if (use.matcher(endpoint.getEndpointUri()).find()) {
                    try {
                        camel.removeEndpoint(endpoint);
                    } catch (Exception e) {
                        LOG.warn("An endpoint of the bean {} cannot be stopped: {}", name, DroverException.describe(e));
                    }
                }
            }
            camel.removeComponent(scheme);
        }
    }

    /** Goes back to the beans of a snapshot, and closes those that were declared since. */
    public void restore(Snapshot earlier) {
        Snapshot abandoned = snapshot();
        beans.clear();
        beans.putAll(earlier.byName());
        closeReplaced(abandoned);
    }

    /** Closes the beans of a snapshot that have since been replaced or dropped. */
    public void closeReplaced(Snapshot earlier) {
        earlier.byName().values().stream()
                .filter(bean -> !beans.containsValue(bean))
                .sorted(Comparator.comparingInt(DeclaredBean::dependencies).reversed())
                .forEach(DeclaredBean::close);
    }

    @Override
    public void close() {
        restore(new Snapshot(Map.of()));
    }

    /** Finds the beans whose class passes a test, by name. */
    private final class ByName implements BeanRepository {

        private final Predicate<Class<?>> visible;

        ByName(Predicate<Class<?>> visible) {
            this.visible = visible;
        }

        @Override
        public @Nullable Object lookupByName(String name) {
            return Optional.ofNullable(beans.get(name))
                    .filter(bean -> bean.declaredClass().map(visible::test).orElse(true))
                    .map(DeclaredBean::instance)
                    .filter(instance -> visible.test(instance.getClass()))
                    .orElse(null);
        }

        @Override
        public <T> @Nullable T lookupByNameAndType(String name, Class<T> type) {
            Object bean = lookupByName(name);
            return type.isInstance(bean) ? type.cast(bean) : null;
        }

        @Override
        public <T> Map<String, T> findByTypeWithName(Class<T> type) {
            return Map.of();
        }

        @Override
        public <T> Set<T> findByType(Class<T> type) {
            return Set.of();
        }
    }
}
