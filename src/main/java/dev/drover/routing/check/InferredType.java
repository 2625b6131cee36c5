package dev.drover.routing.check;

import dev.drover.component.model.data.DataFieldReader;
import dev.drover.component.model.data.OneOf;
import dev.drover.component.model.data.PlainData;
import dev.drover.engine.run.OperationSignature;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * This record holds what the {@link RouteCheck} knows about a value without running any route.
 *
 * @param types the Java types that the value may have
 * @param stateNames the names that the value may have if it is a state, which is an enum constant that routes branch
 *     on, such as {@code Absent}; empty if the value is not known to be a state
 * @param fields the parts of Kubernetes objects that the value may be, besides having one of the Java types
 * @param splices the expressions that may have put the value together as text
 */
public record InferredType(
        Set<ResolvableType> types, Set<String> stateNames, Set<ResourceField> fields, Set<SplicedText> splices) {
    static final InferredType ANY = of(Object.class);

    /** The type of a value that a path through the routes does not have. Such a path says nothing about the value. */
    static final InferredType NONE = new InferredType(Set.of(), Set.of(), Set.of(), Set.of());

    static final ResolvableType JSON_OBJECT =
            ResolvableType.forClassWithGenerics(Map.class, String.class, Object.class);

    static InferredType of(ResourceField field) {
        return new InferredType(Set.of(), Set.of(), Set.of(field), Set.of());
    }

    static InferredType of(SplicedText text) {
        return new InferredType(ANY.types, Set.of(), Set.of(), Set.of(text));
    }

    static InferredType of(Class<?> type) {
        return of(ResolvableType.forClass(type));
    }

    static InferredType of(OperationSignature signature) {
        return signature.many()
                ? of(ResolvableType.forClassWithGenerics(List.class, signature.output()))
                : of(signature.output());
    }

    static InferredType of(Method method) {
        return resultOf(method, ResolvableType.forClass(method.getDeclaringClass()));
    }

    static InferredType of(ResolvableType type) {
        return new InferredType(Set.of(type), constants(type.toClass()), Set.of(), Set.of());
    }

    /** Returns the type of a method's result. The owner's type says what an {@code Optional} or a list holds. */
    private static InferredType resultOf(Method method, ResolvableType owner) {
        ResolvableType type = method.getGenericReturnType() instanceof Class<?> plain
                ? ResolvableType.forClass(ClassUtils.resolvePrimitiveIfNecessary(plain))
                : ResolvableType.forType(method.getGenericReturnType(), owner.as(method.getDeclaringClass()));
        OneOf states = method.getAnnotation(OneOf.class);
        return states == null
                ? of(type)
                : new InferredType(Set.of(type), constants(states.value()), Set.of(), Set.of());
    }

    /**
     * Returns the type of a value that has either this type or the other. The result has state names only if both types
     * do.
     */
    InferredType or(InferredType other) {
        if (equals(NONE)) {
            return other;
        }
        return equals(other) || other.equals(NONE)
                ? this
                : new InferredType(
                        union(types, other.types),
                        stateNames.isEmpty() || other.stateNames.isEmpty()
                                ? Set.of()
                                : union(stateNames, other.stateNames),
                        union(fields, other.fields),
                        union(splices, other.splices));
    }

    /** Returns the type of the items, if this is the type of a list. */
    InferredType itemType() {
        return Stream.concat(
                        types.stream().map(type -> of(type.as(Iterable.class).getGeneric())),
                        fields.stream().map(field -> of(field.child(ResourceField.ITEM))))
                .reduce(NONE, InferredType::or);
    }

    /** Returns the same type, as jq yields it or as plain data. */
    InferredType withFromJq(boolean fromJq) {
        Set<ResourceField> converted =
                fields.stream().map(field -> field.withFromJq(fromJq)).collect(Collectors.toSet());
        return fromJq && !types.isEmpty()
                ? new InferredType(ANY.types, Set.of(), converted, Set.of())
                : new InferredType(types, stateNames, converted, splices);
    }

    /** Returns the type of the same value after a conversion to some other Java type. */
    InferredType converted() {
        return new InferredType(ANY.types, stateNames, Set.of(), splices);
    }

    /** Returns the type of {@code .name} on this value, or empty if the value certainly has no such member. */
    Optional<InferredType> member(String name) {
        Set<String> forms = Set.of(name, "get" + StringUtils.capitalize(name), "is" + StringUtils.capitalize(name));
        // A map whose values are not described may be of any class, with methods of its own.
        if (!fields.isEmpty()
                || types.stream()
                        .anyMatch(type -> type.toClass() == Object.class
                                || type.isArray()
                                || (type.toClass() == Map.class
                                        && type.getGeneric(0).resolve() == null))) {
            return Optional.of(ANY);
        }
        return types.stream()
                .flatMap(type -> methodsOf(type.toClass())
                        .filter(method -> forms.contains(method.getName()))
                        .map(method -> resultOf(method, type)))
                .reduce(InferredType::or);
    }

    /** Returns the type of {@code [key]} on a value of a Java type, or empty if the value certainly has no such key. */
    Optional<InferredType> valueUnder(String key) {
        return types.stream().flatMap(type -> valueUnder(type, key).stream()).reduce(InferredType::or);
    }

    private static Optional<InferredType> valueUnder(ResolvableType type, String key) {
        Class<?> javaClass = type.toClass();
        if (!DataFieldReader.of(javaClass).isEmpty()) {
            return of(type).member(key);
        }
        if (Map.class.isAssignableFrom(javaClass)) {
            return Optional.of(of(type.asMap().getGeneric(1)));
        }
        if (Collection.class.isAssignableFrom(javaClass)) {
            return FieldSchema.isListIndex(key) ? Optional.of(of(type).itemType()) : Optional.empty();
        }
        return ClassUtils.isSimpleValueType(javaClass) ? Optional.empty() : Optional.of(ANY);
    }

    /** Returns the names that a route can write after a dot. */
    public Set<String> members() {
        return methods()
                .filter(method -> method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers()))
                .filter(method -> method.getDeclaringClass() != Object.class
                        && !method.getName().matches("hashCode|toString"))
                .map(Method::getName)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /**
     * Returns whether the value is one of Drover's records or classes, as opposed to a scalar or a Kubernetes object.
     */
    public boolean isStructured() {
        return !types.isEmpty()
                && fields.isEmpty()
                && types.stream()
                        .map(ResolvableType::toClass)
                        .allMatch(type ->
                                type.getName().startsWith("dev.drover.") && !type.isEnum() && !hasFreeKeys(type));
    }

    boolean isMapWithFreeKeys() {
        return types.stream().map(ResolvableType::toClass).allMatch(InferredType::hasFreeKeys);
    }

    /**
     * Returns the methods that a route can call: a type's data fields if it declares any, or else all public methods.
     */
    Stream<Method> methods() {
        return types.stream().map(ResolvableType::toClass).flatMap(InferredType::methodsOf);
    }

    private static Stream<Method> methodsOf(Class<?> type) {
        // An interface does not list the methods that its values inherit from Object.
        return (DataFieldReader.of(type).isEmpty()
                        ? Stream.concat(
                                Stream.of(type.getMethods()),
                                type.isInterface() ? Stream.of(Object.class.getMethods()) : Stream.empty())
                        : DataFieldReader.of(type).stream())
                .filter(method -> !method.isBridge());
    }

    /**
     * Returns whether the type is a map that may have any keys. A {@link PlainData} record is a map with fixed keys.
     */
    private static boolean hasFreeKeys(Class<?> type) {
        return Map.class.isAssignableFrom(type) && !PlainData.class.isAssignableFrom(type);
    }

    private static Set<String> constants(Class<?> type) {
        return type.isEnum()
                ? Stream.of(type.getEnumConstants())
                        .map(constant -> ((Enum<?>) constant).name())
                        .collect(Collectors.toSet())
                : Set.of();
    }

    private static <T> Set<T> union(Set<T> one, Set<T> other) {
        return Stream.concat(one.stream(), other.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
