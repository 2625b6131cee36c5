package dev.drover.engine.reconcile;

import static dev.drover.engine.run.OperationEndpoint.NAMESPACE;
import static dev.drover.engine.run.OperationEndpoint.OUTPUT;
import static dev.drover.engine.run.OperationSignature.bookkeeping;
import static dev.drover.engine.run.OperationSignature.read;

import dev.drover.component.model.data.ObservedState;
import dev.drover.component.model.dependency.Dependencies;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ItemResults;
import dev.drover.component.model.retry.FailureRecord;
import dev.drover.component.model.retry.RetryPolicy;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationSignature;

/**
 * This enum declares the steps of {@code reconcile:} and their options. A step that is declared with {@code read}
 * changes nothing outside this process, even if it records a report or a status field, so
 * {@link dev.drover.engine.run.OperationGuard} does not treat it as a side effect.
 *
 * <p>An item is one element of a split, such as one add-on. A request is a description of a side effect, of which a
 * hook may change some parts.
 */
public enum ReconcileOperation implements Operation {
    OBSERVE,
    READY,
    PROGRESSING,
    HOLD,
    HOLD_NEW_WORK,
    FAILED,
    STALLED,
    ATTEMPT,
    COUNT_FAILURE,
    REQUEUE,
    SKIP,
    STATUS,
    CONDITION,
    CHECKPOINT,
    EVENT,
    AMEND,
    ITEM,
    KEEP,
    COLLECT,
    DEPENDENCIES,
    INDEX,
    FIND,
    WAKE;

    static final EndpointOption.Simple<String> REASON = EndpointOption.simple(
            "reason",
            String.class,
            "The reason of the condition or the Event: one CamelCase word. The reason of an Event may have spaces.");
    static final EndpointOption.Simple<String> MESSAGE = EndpointOption.simple(
            "message",
            String.class,
            "The message of the condition or the Event. The default is the message of the exception that was caught, or else the reason.");
    public static final EndpointOption.Simple<Object> RETRY = EndpointOption.simple(
            "retry",
            Object.class,
            "When to reconcile again: a duration such as 30s, or an instant. An expression that yields nothing counts as not given.");
    static final EndpointOption.Simple<Object> VALUE = EndpointOption.simple(
            "value",
            Object.class,
            "The value, or for index and find the key. For status without the option field, it is a map or record of fields.");
    static final EndpointOption.Simple<String> KEY = VALUE.as(String.class);
    static final EndpointOption.Literal<String> FIELD = EndpointOption.literal(
            "field",
            String.class,
            "The one field of the status to set. A checkpoint fails if the CRD drops this field.");
    static final EndpointOption.Literal<String> CONDITION_TYPE =
            EndpointOption.literal("condition", String.class, "The type of the condition, as one CamelCase word.");
    static final EndpointOption.Simple<Boolean> IS_TRUE = VALUE.as(Boolean.class);
    static final EndpointOption.Literal<Boolean> WARNING = EndpointOption.literal(
                    "warning", Boolean.class, "Whether the Event is a Warning.")
            .byDefault(false);
    static final EndpointOption.Simple<Object> DEFAULTS = EndpointOption.simple(
            "defaults", Object.class, "A map or YAML text, which is merged under the request's parts.");
    static final EndpointOption.Simple<Object> OVERRIDES = EndpointOption.simple(
            "overrides", Object.class, "A map or YAML text, which is merged over the request's parts.");
    static final EndpointOption.Simple<FailureRecord> FAILURES = EndpointOption.simple(
            "failures",
            FailureRecord.class,
            "The failures so far, or nothing, for a route that keeps them itself. The default is the failures that count-failure has stored.");
    static final EndpointOption.Simple<Object> REQUEST_KEY = EndpointOption.simple(
            "key",
            Object.class,
            "What is being attempted. Another value starts the count again. The default is the resource's spec.");
    static final EndpointOption.Simple<String> MAX =
            EndpointOption.simple("max", String.class, "How many attempts there are. The default is no limit.");
    static final EndpointOption.Simple<String> BACKOFF = EndpointOption.simple(
            "backoff",
            String.class,
            "The wait after the first failure and the longest wait, as FIRST..LONGEST. The wait doubles with each failure. The default is 5s..5m.");
    static final EndpointOption.Simple<String> FREE = EndpointOption.simple(
            "free",
            String.class,
            "The causes that spend no attempt, separated by commas. If the failures declare their possible causes, any other name is an error.");
    static final EndpointOption.Simple<String> CAUSE = EndpointOption.simple(
            "cause",
            String.class,
            "A word for the kind of failure, which the option free of attempt can name. The default is Error.");
    static final EndpointOption.Simple<String> ID = EndpointOption.simple(
            "id",
            String.class,
            "Names a failure that later reconciles will see again, such as a Job's, so that it is counted once.");
    static final EndpointOption.Simple<KubeObject> OBJECT = EndpointOption.simple(
            "object", KubeObject.class, "The resource to reconcile, in place of its type and name.");
    static final EndpointOption.Literal<String> TYPE =
            EndpointOption.literal("type", String.class, "The PLURAL.GROUP of the resource to reconcile.");
    static final EndpointOption.Simple<String> NAME =
            EndpointOption.simple("name", String.class, "The name of the resource to reconcile.");

    @Override
    public OperationSignature signature() {
        return switch (this) {
            case OBSERVE ->
                read("Sets the variables state and observed, from a result or a map that has a state. Unless a later step reports, the resource or the item stalls as UnknownState.")
                        .needs(VALUE)
                        .gives(ObservedState.class);
            case ATTEMPT ->
                read("Lets the route continue only if attempts are left and the back-off is over. With the option output, it gives its verdict and neither reports nor ends the route.")
                        .takes(MAX, BACKOFF, FREE, REQUEST_KEY, FAILURES, OUTPUT)
                        .gives(RetryPolicy.Verdict.class);
            case COUNT_FAILURE ->
                bookkeeping("Reports a failure as failed does, and counts it in status.retryBudgets for attempt.")
                        .needs(REASON)
                        .takes(MESSAGE, REQUEST_KEY, CAUSE, ID);
            case READY ->
                read("Reports that the resource or the item is in its desired state.")
                        .needs(REASON)
                        .takes(MESSAGE, RETRY);
            case PROGRESSING ->
                read("Reports that work is under way.").needs(REASON).takes(MESSAGE, RETRY);
            case HOLD ->
                read("Reports a wait, and ends the item or the route. The next reconcile comes in 30 s unless retry is given.")
                        .needs(REASON)
                        .takes(MESSAGE, RETRY);
            case HOLD_NEW_WORK ->
                read("Lets the reconcile go on, but holds it, or its item, at any before- hook.")
                        .needs(REASON)
                        .takes(MESSAGE);
            case FAILED ->
                read("Reports a failure. The next reconcile comes with back-off unless retry is given.")
                        .needs(REASON)
                        .takes(MESSAGE, RETRY);
            case STALLED ->
                read("Reports that nothing will change until someone acts.")
                        .needs(REASON)
                        .takes(MESSAGE, RETRY);
            case REQUEUE ->
                read("Schedules another reconcile. The earliest request wins.").needs(RETRY);
            case SKIP ->
                read(
                        "Ends the reconcile and leaves the status and the finalizer as they are. Use it when nothing is known yet.");
            case STATUS -> read("Sets fields of the status.").needs(VALUE).takes(FIELD);
            case CONDITION ->
                read("Sets a further condition that marks something unusual. The condition is True if any item sets the value true, and is removed if the reconcile sets only false.")
                        .needs(CONDITION_TYPE, VALUE)
                        .takes(MESSAGE);
            case CHECKPOINT ->
                bookkeeping(
                                "Stores the status fields that have been set so far. Use it before a side effect that depends on them.")
                        .takes(FIELD);
            case EVENT ->
                read("Records an Event once the status is stored.")
                        .needs(REASON)
                        .takes(MESSAGE, WARNING);
            case AMEND ->
                read("Changes the variable request, which comes back from a hook.")
                        .needsOneOf(DEFAULTS, OVERRIDES);
            case ITEM ->
                read("Moves the item from the body to a variable, and makes the resource the body again. Use it as the first step in a split.")
                        .needs(OUTPUT)
                        .gives(Object.class);
            case KEEP ->
                read("Saves a value of the item for collect, because variables do not return from a split.")
                        .needs(VALUE);
            case COLLECT ->
                read("Gives what the items have reported and kept.")
                        .needs(OUTPUT)
                        .gives(ItemResults.class);
            case DEPENDENCIES ->
                read("Says whether the resource has to wait for others, by its annotation and its status.dependsOn.")
                        .needs(OUTPUT)
                        .gives(Dependencies.class);
            case INDEX ->
                read("Indexes the resource under a key, in memory, for find.").needs(VALUE);
            case FIND ->
                read("Gives the resources that are indexed under a key. It also works outside a reconcile.")
                        .needs(VALUE, OUTPUT)
                        .givesListOf(KubeObject.class);
            case WAKE ->
                read("Triggers a reconcile of another resource. It also works outside a reconcile.")
                        .needsOneOf(OBJECT, NAME)
                        .takes(TYPE, NAMESPACE);
        };
    }
}
