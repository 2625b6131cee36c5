package dev.drover.component.reconcile;

import dev.drover.component.model.Problem;
import dev.drover.component.run.OperationEndpoint;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;

/** {@code reconcile:STEP}, with which a route says how its run went and when it wants the next. */
public final class StepEndpoint extends OperationEndpoint<Step> {
    private static final Pattern REASON = Pattern.compile("[A-Z][A-Za-z0-9]*");

    private final ReconcileComponent component;

    private String field = "";
    private String type = "";
    private boolean warning;

    StepEndpoint(String uri, ReconcileComponent component, Step step) {
        super(uri, component, "reconcile", step);
        this.component = component;
    }

    @Override
    public Producer createProducer() {
        return component.producer(this);
    }

    /** The reason of a condition or an Event. */
    public void setReason(String simple) {
        setExpression("reason", simple.contains("${") ? simple : checked(simple));
    }

    public void setMessage(String simple) {
        setExpression("message", simple);
    }

    /** When to run again: a duration such as {@code 30s}, or an instant. */
    public void setRetry(String simple) {
        setExpression("retry", simple);
    }

    /** What to keep, or the status: a record or map of fields, or with {@code field} the value of that one. */
    public void setValue(String simple) {
        setExpression("value", simple);
    }

    public void setField(String field) {
        this.field = field;
    }

    /** Whether an Event is a Warning. */
    public void setWarning(boolean warning) {
        this.warning = warning;
    }

    /** The object to wake, in place of its type and name. */
    public void setObject(String simple) {
        setExpression("object", simple);
    }

    /** The type of the object to wake. */
    public void setType(String type) {
        this.type = type;
    }

    public void setName(String simple) {
        setExpression("name", simple);
    }

    /** The default is the namespace of the run's resource. */
    public void setNamespace(String simple) {
        setExpression("namespace", simple);
    }

    String reason(Exchange exchange) {
        return checked(required("reason", exchange, String.class));
    }

    private String checked(String reason) {
        if (!REASON.matcher(reason).matches()) {
            throw new Problem("The reason \"%s\" of %s must be one CamelCase word.".formatted(reason, this));
        }
        return reason;
    }

    String field() {
        return field;
    }

    String type() {
        return type;
    }

    boolean warning() {
        return warning;
    }
}
