package dev.drover.routing.check;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.SpellingSuggestions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.ResolvableType;

/**
 * Checks the path that follows a variable or the body in a Simple expression, such as {@code .a?.b[c]}. In Simple, a
 * name after a dot calls a method, and only a name in brackets looks up a key.
 */
final class PathCheck {
    // The next part of a path: .name in group 1 with any (...) in group 2, or [key] in group 3.
    private static final Pattern MEMBER = Pattern.compile("\\G\\??(?:\\.(\\w+)(\\([^()]*\\))?|\\.?\\[([^\\[\\]]+)])");
    // The arguments of get('key') or get(0). Group 1 is the key.
    private static final Pattern KEY_ARGUMENT = Pattern.compile("\\(\\s*['\"]?([-\\w./]+)['\"]?\\s*\\)");
    // A key in brackets, which is kept, or a name after a dot (group 1) that is not a call and not a final .size.
    private static final Pattern DOTTED_FIELD =
            Pattern.compile("\\[[^]]*]|\\([^)]*\\)|\\.(?!(?:size|length)$)([-\\w]++)(?!\\()");

    /** This record holds one part of a path, with the text before it and the text from it to the end. */
    private record Part(String before, String name, String arguments, String rest, NameUses.Use use) {
        /** Returns the whole expression with brackets in place of dots, from this part on. */
        String withBrackets() {
            String first = rest.replaceFirst("^\\??\\.[-\\w]+", Matcher.quoteReplacement(""));
            String key = rest.substring(0, rest.length() - first.length()).replaceFirst("\\.(.*)", ".[$1]");
            String others = DOTTED_FIELD.matcher(first).replaceAll(match -> match.group(1) == null ? "$0" : ".[$1]");
            return "${" + before + (key + others).replaceAll("(?<!\\?)\\.\\[", "[") + "}";
        }
    }

    private final FieldCheck fields;
    private final NameUses uses;

    PathCheck(FieldCheck fields, NameUses uses) {
        this.fields = fields;
        this.uses = uses;
    }

    /**
     * Checks each part of a path, and returns the type of its value.
     *
     * @param root the text before the path, such as {@code body} or {@code variable.seen}
     */
    InferredType check(InferredType start, String root, String path, SourceLocation location, VariableScope scope) {
        InferredType type = start;
        int end = 0;
        for (Matcher member = MEMBER.matcher(path); member.find(); end = member.end()) {
            boolean isKey = member.group(1) == null;
            Part part = new Part(
                    root + path.substring(0, end),
                    isKey ? member.group(3).strip().replaceFirst("^(['\"])(.*)\\1$", "$2") : member.group(1),
                    requireNonNullElse(member.group(2), ""),
                    path.substring(end),
                    new NameUses.Use(location, root + path.substring(0, member.end())));
            InferredType next = InferredType.NONE;
            for (ResolvableType javaType : type.types()) {
                next = next.or(isKey ? checkKey(javaType, part, scope) : checkMethod(javaType, part, scope));
            }
            for (ResourceField field : type.fields()) {
                next = next.or(
                        isKey ? fields.checkKey(field, part.name, part.use, scope) : checkMethod(field, part, scope));
            }
            type = next;
        }
        return end == path.length() ? type : InferredType.ANY;
    }

    private InferredType checkKey(ResolvableType type, Part part, VariableScope scope) {
        if (type.toClass() == KubeObject.class) {
            return fields.checkKey(ResourceField.objectOf(/* type= */ ""), part.name, part.use, scope);
        }
        InferredType parent = InferredType.of(type);
        Optional<InferredType> value = parent.valueUnder(part.name);
        uses.record(
                part.use, value.isPresent(), () -> missing(part, parent.isStructured() ? parent.members() : Set.of()));
        return value.orElse(InferredType.NONE);
    }

    private InferredType checkMethod(ResolvableType type, Part part, VariableScope scope) {
        InferredType parent = InferredType.of(type);
        Optional<InferredType> result = parent.member(part.name);
        if (type.toClass() == KubeObject.class && keyOfGet(part).isPresent()) {
            return checkMethod(ResourceField.objectOf(/* type= */ ""), part, scope);
        }
        uses.record(
                part.use,
                result.isPresent(),
                () -> parent.isMapWithFreeKeys() && part.arguments.isEmpty()
                        ? needsBrackets(part)
                        : missing(part, parent.members()));
        return result.orElse(InferredType.NONE);
    }

    private InferredType checkMethod(ResourceField field, Part part, VariableScope scope) {
        Optional<String> key = keyOfGet(part);
        if (key.isPresent()) {
            return fields.checkKey(field, key.get(), part.use, scope);
        }
        if (field.isWholeObject() && !field.fromJq()) {
            return checkMethod(ResolvableType.forClass(KubeObject.class), part, scope);
        }
        Optional<List<FieldSchema>> schemas = fields.schemasOf(field, part.use.location());
        // A split of something that is not known to be a list may yield a map's entries.
        if (field.fromJq()
                || schemas.isEmpty()
                || (field.isItem() && schemas.get().contains(FieldSchema.OPEN))) {
            uses.accept(part.use);
            return InferredType.ANY;
        }
        // With a field named size or values, the dot would call the map's method, and give a wrong value in silence.
        if (part.arguments.isEmpty()
                && schemas.get().stream().anyMatch(schema -> schema.fieldNames().contains(part.name))) {
            uses.record(part.use, /* valid= */ false, () -> needsBrackets(part));
            return InferredType.NONE;
        }
        return schemas.get().stream()
                .flatMap(schema -> schema.javaClasses().stream())
                .map(javaClass ->
                        javaClass == Map.class ? InferredType.JSON_OBJECT : ResolvableType.forClass(javaClass))
                .map(type -> checkMethod(type, part, scope))
                .reduce(InferredType.NONE, InferredType::or);
    }

    private static Optional<String> keyOfGet(Part part) {
        Matcher argument = KEY_ARGUMENT.matcher(part.arguments);
        return part.name.equals("get") && argument.matches() ? Optional.of(argument.group(1)) : Optional.empty();
    }

    private static Diagnostic missing(Part part, Set<String> names) {
        return part.use
                .location()
                .error(
                        "%s has no %s. %s",
                        part.before.replaceFirst("^variable\\.", ""),
                        part.name,
                        SpellingSuggestions.hint(part.name, names));
    }

    private static Diagnostic needsBrackets(Part part) {
        return part.use
                .location()
                .error(
                        "In Simple, .%s calls a method, and only brackets read a field of a map. Write %s.",
                        part.name, part.withBrackets());
    }
}
