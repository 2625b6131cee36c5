package dev.drover.routing.check;

import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.SpellingSuggestions;
import dev.drover.routing.source.YamlNode;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.springframework.util.StringUtils;

/**
 * Checks a bean's declaration against its class. It does not create the bean, because that could open a connection.
 */
final class BeanCheck {

    private BeanCheck() {}

    static Stream<Diagnostic> check(RouteElement element, CamelContext camel) {
        YamlNode bean = element.body();
        YamlNode type = bean.get("type").orElseThrow();
        String name = type.text().replaceFirst("^#class:", "");
        // Anything else is a placeholder, a reference to another bean, or a call of a constructor or factory.
        if (!name.matches("[\\w.$]+")) {
            return Stream.empty();
        }
        Class<?> beanClass = camel.getClassResolver().resolveClass(name);
        if (beanClass == null) {
            return Stream.of(type.location()
                    .error(
                            "There is no class %s. Write the name with its package, or add the jar to LOADER_PATH.",
                            name));
        }
        Optional<YamlNode> script = bean.get("scriptLanguage");
        if (script.isPresent()) {
            return MissingJars.check(
                    "language", script.get().text(), script.get().location())
                    .stream();
        }
        if (bean.get("factoryMethod").isPresent() || bean.get("builderClass").isPresent()) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of("initMethod", "destroyMethod")
                        .flatMap(field -> bean.get(field).stream())
                        .flatMap(method ->
                                checkMethod(element.id(), beanClass, method.text(), method.location()).stream()),
                bean.get("properties").stream()
                        .flatMap(properties -> properties.fields().stream())
                        .flatMap(property -> checkProperty(element.id(), beanClass, property).stream()));
    }

    /** Checks a method that is given by its name, with or without arguments. */
    static Optional<Diagnostic> checkMethod(String bean, Class<?> type, String call, SourceLocation location) {
        String name = call.replaceFirst("(?s)[(.\\[?].*", "").strip();
        List<String> methods = Stream.of(type.getMethods()).map(Method::getName).toList();
        return methods.contains(name) || name.contains("{")
                ? Optional.empty()
                : Optional.of(location.error(
                        "The bean %s has no method %s. %s", bean, name, SpellingSuggestions.hint(name, methods)));
    }

    private static Optional<Diagnostic> checkProperty(String bean, Class<?> type, YamlNode property) {
        // Camel sets a property with setNAME, withNAME or NAME, and reaches a nested property through getNAME.
        List<String> known = Stream.of(type.getMethods())
                .filter(method ->
                        method.getParameterCount() == 1 || method.getName().startsWith("get"))
                .filter(method -> method.getDeclaringClass() != Object.class)
                .map(method -> StringUtils.uncapitalize(method.getName().replaceFirst("^(set|with|get)(?=[A-Z])", "")))
                .toList();
        String name = property.key().replaceFirst("[.\\[].*", "");
        // A component also takes the properties of its configuration object.
        boolean valid = Component.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || !name.matches("[-\\w]+")
                || known.stream().anyMatch(name.replace("-", "")::equalsIgnoreCase);
        return valid
                ? Optional.empty()
                : Optional.of(property.location()
                        .error(
                                "The bean %s has no property %s. %s",
                                bean, name, SpellingSuggestions.hint(name, known)));
    }
}
