package dev.drover.routing.check;

import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.SpellingSuggestions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks the fields of Kubernetes objects that a route reads, and the texts that it compares them with, against the CRDs. */
final class FieldCheck {
    private final CheckScope checked;
    private final ResourceSchemas schemas;
    private final NameUses uses;

    FieldCheck(CheckScope checked, NameUses uses) {
        this.checked = checked;
        this.schemas = checked.schemas();
        this.uses = uses;
    }

    /** Checks a key or a list index, and returns the type of the value under it. */
    InferredType checkKey(ResourceField parent, String key, NameUses.Use use, VariableScope scope) {
        ResourceField child = parent.child(key);
        if (!checked.covers(use.location())) {
            return InferredType.of(child);
        }
        List<FieldSchema> parents = schemas.of(parent);
        List<FieldSchema> found = schemas.of(child);
        if (scope.origin().ruledOut() || parents.isEmpty()) {
            return InferredType.of(child);
        }
        if (found.isEmpty()) {
            uses.refuse(use, parent.type(), () -> missing(parent, key, parents, use.location()));
            return InferredType.NONE;
        }
        boolean declared =
                parents.stream().anyMatch(schema -> schema.fieldNames().contains(key));
        allow(use, parent, declared || !found.stream().allMatch(FieldSchema.OPEN::equals));
        return InferredType.of(child);
    }

    /** Checks that a field can have the text that it is compared with. */
    void checkText(ResourceField field, String text, NameUses.Use use, VariableScope scope) {
        if (!checked.covers(use.location()) || scope.origin().ruledOut()) {
            return;
        }
        List<FieldSchema> found = schemas.of(field);
        if (found.stream().map(FieldSchema::allowedTexts).anyMatch(texts -> texts.isEmpty() || texts.contains(text))) {
            allow(use, field, !found.stream().allMatch(FieldSchema.OPEN::equals));
        } else if (!found.isEmpty()) {
            Set<String> texts = found.stream()
                    .flatMap(schema -> schema.allowedTexts().stream())
                    .collect(Collectors.toSet());
            uses.refuse(
                    use,
                    field.type(),
                    () -> mistake(
                            field,
                            use.location(),
                            "%s of %s is never '%s'. %s"
                                    .formatted(
                                            field,
                                            schemas.kindOf(field.type()),
                                            text,
                                            SpellingSuggestions.hint(text, texts)),
                            SpellingSuggestions.nearest(text, texts).isPresent()));
        }
    }

    /** Returns the schemas of a value, or empty if they are not looked up for this line. */
    Optional<List<FieldSchema>> schemasOf(ResourceField field, SourceLocation location) {
        return checked.covers(location) ? Optional.of(schemas.of(field)) : Optional.empty();
    }

    private void allow(NameUses.Use use, ResourceField field, boolean declared) {
        if (declared || field.type().isEmpty()) {
            uses.accept(use);
        } else {
            uses.tolerate(use, schemas.kindOf(field.type()));
        }
    }

    private NameUses.Mistake missing(
            ResourceField parent, String key, List<FieldSchema> parents, SourceLocation location) {
        String kind = schemas.kindOf(parent.type());
        Set<String> names =
                parents.stream().flatMap(schema -> schema.fieldNames().stream()).collect(Collectors.toSet());
        FieldSchema first = parents.get(0);
        String message;
        if (parent.isListOfObjects()) {
            message =
                    "kube:list gives a list, which has no %s. Take an item first, with [0] or a split.".formatted(key);
        } else if (names.isEmpty() && first.isList()) {
            message = "%s has a list in %s, so it has no %s there. Take an item first, with [0] or a split."
                    .formatted(kind, parent, key);
        } else if (names.isEmpty() && first.isScalar()) {
            message = "%s has a single %s in %s, so it has no %s there."
                    .formatted(kind, first.type().isEmpty() ? "value" : first.type(), parent, key);
        } else {
            message = "%s has no field %s. %s"
                    .formatted(
                            kind,
                            parent.path().isEmpty() ? key : parent + "." + key,
                            SpellingSuggestions.hint(key, names));
        }
        return mistake(
                parent,
                location,
                message,
                SpellingSuggestions.nearest(key, names).isPresent());
    }

    private NameUses.Mistake mistake(ResourceField field, SourceLocation location, String message, boolean misspelt) {
        return new NameUses.Mistake(checked.conflict(field.type(), location, message), field.type(), misspelt);
    }
}
