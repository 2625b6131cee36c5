package dev.drover.component.kube;

import static dev.drover.engine.run.OperationEndpoint.NAMESPACE;
import static dev.drover.engine.run.OperationEndpoint.OUTPUT;
import static dev.drover.engine.run.OperationSignature.effect;
import static dev.drover.engine.run.OperationSignature.read;

import dev.drover.component.model.connection.ConnectionStatus;
import dev.drover.component.model.dependency.ChildGroup;
import dev.drover.component.model.dependency.ChildrenStatus;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationSignature;
import java.util.Map;

/**
 * Declares the operations of {@code kube:} and their options. The descriptions become the generated page
 * docs/reference/built-in-routes.md.
 */
public enum KubeOperation implements Operation {
    GET,
    LIST,
    REVIEW,
    CONNECT,
    VERSION,
    CREATE,
    APPLY,
    APPLY_CHILDREN,
    OBSERVE_CHILDREN,
    PATCH,
    MODIFY,
    DELETE;

    static final EndpointOption.Literal<String> TYPE = EndpointOption.literal(
            "type",
            String.class,
            "The type of the object, as PLURAL.GROUP, or as the plural alone for the core group. Without this option, the operation applies to the resource that is being reconciled.");
    static final EndpointOption.Simple<Object> CLUSTER = EndpointOption.simple(
            "cluster",
            Object.class,
            "The target cluster to work in. The value is a Secret with the key kubeconfig, the text of a kubeconfig, or the variable kubeconfig, which the route target-require sets. With this option, get takes type, name, namespace and output; list takes type, namespace, selector and output; create takes object and output; and apply and delete take only object. Any other option is refused, unless it says what happens anyway, as fresh=true and owned=false do. In a target cluster, a read starts no watch; apply sets no owner and overwrites an existing object whoever owns it; and delete goes by the name alone if the object has no UID. The option object may also be a list there, unless the option output is given.");
    static final EndpointOption.Simple<String> SELECTOR = EndpointOption.simple(
            "selector",
            String.class,
            "A label selector, in kubectl's syntax. For patch and delete, an object that does not match the selector counts as absent.");
    static final EndpointOption.Simple<String> NAME =
            EndpointOption.simple("name", String.class, "The name of the object.");
    static final EndpointOption.Simple<Object> REFS = EndpointOption.simple(
            "refs",
            Object.class,
            "Several objects to get, as a list of maps with the keys type, name and optionally namespace, or as YAML text. The output then has two fields: existing lists the objects that were found, and faults has an error message for each type that the API server does not serve.");
    static final EndpointOption.Simple<Object> OBJECT =
            EndpointOption.simple("object", Object.class, "The object, as a map or as YAML or JSON text.");
    static final EndpointOption.Simple<Object> OBJECTS =
            EndpointOption.simple("objects", Object.class, "All desired children, as a list of maps or as YAML text.");
    static final EndpointOption.Literal<String> TYPES = EndpointOption.literal(
            "types",
            String.class,
            "Every type that a child has or once had, as PLURAL.GROUP, separated by commas. Children to delete are looked for only among these types.");
    static final EndpointOption.Literal<String> GROUP_BY = EndpointOption.literal(
            "groupBy",
            String.class,
            "A JSON pointer to a field that divides the children into groups. A child that is no longer desired is deleted once the desired children of its own group are Ready. Without this option, it is deleted only once all desired children are Ready.");
    static final EndpointOption.Simple<Object> PRUNE_GROUPS = EndpointOption.simple(
            "pruneGroups",
            Object.class,
            "A list of the groups from which children may be deleted. The default is all.");
    static final EndpointOption.Simple<Object> GROUPS = EndpointOption.simple(
            "groups",
            Object.class,
            "A list of the groups to work on. The children of other groups are neither applied nor deleted, and do not count for the result. The default is all.");
    static final EndpointOption.Literal<Boolean> ALLOW_EMPTY = EndpointOption.literal(
                    "allowEmpty",
                    Boolean.class,
                    "Whether to accept an empty list of objects, which deletes every child.")
            .byDefault(false);
    static final EndpointOption.Simple<Object> MERGE_PATCH =
            EndpointOption.simple("patch", Object.class, "A JSON merge patch, as a map or as YAML or JSON text.");
    static final EndpointOption.Literal<String> USING = EndpointOption.literal(
            "using",
            String.class,
            "An endpoint that gets the current object as its body and replies with a merge patch. The endpoint is called again after a conflict.");
    static final EndpointOption.Literal<Boolean> STATUS = EndpointOption.literal(
                    "status", Boolean.class, "Whether to write the status subresource.")
            .byDefault(false);
    static final EndpointOption.Literal<Boolean> OWNED = EndpointOption.literal(
                    "owned", Boolean.class, "Whether the resource that is being reconciled becomes the object's owner.")
            .byDefault(true);
    static final EndpointOption.Literal<Boolean> CREATE_NAMESPACE = EndpointOption.literal(
                    "createNamespace", Boolean.class, "Whether to create a missing namespace.")
            .byDefault(false);
    static final EndpointOption.Literal<Boolean> CREATE_FIRST = EndpointOption.literal(
                    "createFirst",
                    Boolean.class,
                    "Whether to try creating the object without reading it first, which saves a request if the object is usually missing. An existing object is still patched. The patch must make a valid object on its own. The option changes nothing in a reconcile, which reads from the cache.")
            .byDefault(false);
    static final EndpointOption.Literal<Boolean> FRESH = EndpointOption.literal(
                    "fresh",
                    Boolean.class,
                    "Whether to read from the API server and not from the cache. Such a read starts no watch, so a later change to the object does not trigger a reconcile.")
            .byDefault(false);
    static final EndpointOption.Literal<Boolean> UNCHANGED = EndpointOption.literal(
                    "unchanged",
                    Boolean.class,
                    "Whether to delete the object only if it has not changed since it was read.")
            .byDefault(false);

    @Override
    public OperationSignature signature() {
        return switch (this) {
            case GET ->
                read("Returns an object, or null if the object does not exist. A read that fails raises an error, and never returns null.")
                        .needs(OUTPUT)
                        .takes(TYPE, NAME, NAMESPACE, REFS, FRESH, CLUSTER)
                        .gives(Map.class);
            case LIST ->
                read("Returns the objects of a type.")
                        .needs(OUTPUT)
                        .takes(TYPE, NAMESPACE, FRESH, CLUSTER, SELECTOR)
                        .givesListOf(KubeObject.class);
            case REVIEW ->
                read("Sends a TokenReview or a SubjectAccessReview, and returns the API server's answer.")
                        .needs(OBJECT, OUTPUT)
                        .gives(KubeObject.class);
            case CONNECT ->
                read("Returns the state of the connection to the target cluster that the option cluster names, without waiting. Other operations in that cluster fail unless the state is Up.")
                        .needs(CLUSTER, OUTPUT)
                        .gives(ConnectionStatus.class);
            case VERSION ->
                read("Returns the version of the API server of the target cluster that the option cluster names, such as v1.34.3.")
                        .needs(CLUSTER, OUTPUT)
                        .gives(String.class);
            case CREATE ->
                effect(
                                "Creates an object. If the object already exists, nothing changes and the output is null. This operation starts no watch.")
                        .needs(OBJECT)
                        .takes(OUTPUT, CLUSTER)
                        .gives(KubeObject.class);
            case APPLY ->
                effect(
                                "Applies an object with server-side apply. An existing object that does not belong to the resource that is being reconciled is taken over only if that resource has the annotation drover.dev/adopt.")
                        .needs(OBJECT)
                        .takes(NAMESPACE, OWNED, CREATE_NAMESPACE, CLUSTER);
            case APPLY_CHILDREN ->
                effect(
                                "Applies objects as the resource's children, and deletes the resource's other children once the applied objects are Ready.")
                        .needs(OBJECTS, TYPES, OUTPUT)
                        .takes(GROUP_BY, GROUPS, PRUNE_GROUPS, ALLOW_EMPTY)
                        .gives(ChildrenStatus.class);
            case OBSERVE_CHILDREN ->
                read("Compares each group of the resource's children with the given objects, and changes nothing.")
                        .needs(OBJECTS, TYPES, GROUP_BY, OUTPUT)
                        .givesListOf(ChildGroup.class);
            case PATCH ->
                effect("Sends a JSON merge patch.").needs(MERGE_PATCH).takes(TYPE, NAME, NAMESPACE, STATUS, SELECTOR);
            case MODIFY ->
                effect(
                                "Reads an object, patches it and writes it back, or creates the object if it is missing. The output is the object as it was just before the write, or null if it was missing.")
                        .needsOneOf(USING, MERGE_PATCH)
                        .takes(TYPE, NAME, NAMESPACE, STATUS, CREATE_NAMESPACE, CREATE_FIRST, OUTPUT)
                        .gives(KubeObject.class);
            case DELETE ->
                effect(
                                "Deletes an object that kube:get returned. The UID must match, so a newer object of the same name is never deleted. The output is false if the option unchanged is set and the object was kept because it had changed.")
                        .needs(OBJECT)
                        .takes(CLUSTER, SELECTOR, UNCHANGED, OUTPUT)
                        .gives(Boolean.class);
        };
    }
}
