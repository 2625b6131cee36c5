package dev.drover.component.kube;

import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import dev.drover.component.run.Access;
import dev.drover.component.run.Guard;
import dev.drover.component.run.OperationEndpoint;
import dev.drover.component.run.Run;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Category;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The options of {@code kube:}. Without {@code type} and {@code name}, an operation concerns the run's resource. */
@UriEndpoint(scheme = "kube", title = "Kube", syntax = "kube:operation", producerOnly = true, category = Category.CLOUD)
public final class KubeEndpoint extends OperationEndpoint<KubeOperation> {
    private final Cluster cluster;
    private final Remotes remotes;
    private final Guard guard;
    private @Nullable String type;
    private String using = "";
    private boolean writesStatus;
    private boolean owned = true;
    private boolean createNamespace;
    private boolean fresh;
    private int lines = 100_000;

    KubeEndpoint(
            String uri,
            KubeComponent component,
            KubeOperation operation,
            Cluster cluster,
            Remotes remotes,
            Guard guard) {
        super(uri, component, "kube", operation);
        this.remotes = remotes;
        this.cluster = cluster;
        this.guard = guard;
    }

    @Override
    public Producer createProducer() {
        if (has("cluster")) {
            return new RemoteProducer(this, remotes, guard);
        }
        return operation().access() == Access.READ
                ? new ReadProducer(this, cluster, guard)
                : new WriteProducer(this, cluster, guard);
    }

    /** The plural and group, as in {@code jobs.batch}. */
    public void setType(String type) {
        this.type = type;
    }

    /** Another cluster to work in: a {@link Kubeconfig}. */
    public void setCluster(String simple) {
        setExpression("cluster", simple);
    }

    /** For {@code list} in another cluster: a label selector. */
    public void setSelector(String simple) {
        setExpression("selector", simple);
    }

    public void setName(String simple) {
        setExpression("name", simple);
    }

    /** The default is the namespace of the run's resource. */
    public void setNamespace(String simple) {
        setExpression("namespace", simple);
    }

    /** For {@code get}: a list of {@link ObjectRef}, in place of a type and name. The result is a {@link Found}. */
    public void setRefs(String simple) {
        setExpression("refs", simple);
    }

    /** For {@code apply} and {@code delete}: a map, or YAML or JSON text. */
    public void setObject(String simple) {
        setExpression("object", simple);
    }

    /** A JSON merge patch: a map, or YAML or JSON text. */
    public void setPatch(String simple) {
        setExpression("patch", simple);
    }

    /** For {@code modify}: an endpoint that gets the current object as its body and answers with a merge patch. */
    public void setUsing(String using) {
        this.using = using;
    }

    /** Whether {@code patch} and {@code modify} write the status subresource. */
    public void setStatus(boolean status) {
        this.writesStatus = status;
    }

    /** Whether {@code apply} makes the run's resource the object's owner. */
    public void setOwned(boolean owned) {
        this.owned = owned;
    }

    /** Whether {@code apply} and {@code modify} create a missing namespace. */
    public void setCreateNamespace(boolean createNamespace) {
        this.createNamespace = createNamespace;
    }

    /** Whether {@code get} and {@code list} ask the API server. They then need no watch, and subscribe to nothing. */
    public void setFresh(boolean fresh) {
        this.fresh = fresh;
    }

    /** How many lines {@code logs} reads, from the end. */
    public void setLines(int lines) {
        this.lines = lines;
    }

    /** The object that the options name, or else the run's resource. */
    ObjectRef target(Exchange exchange) {
        return type().map(name -> cluster.type(name).ref(namespace(exchange), required("name", exchange, String.class)))
                .or(() -> Run.of(exchange).map(Run::ref))
                .orElseThrow(() -> new Problem(this + " needs the options type and name outside a run."));
    }

    ObjectRef job(Exchange exchange) {
        return ResourceType.JOBS.ref(namespace(exchange), required("name", exchange, String.class));
    }

    KubeObject object(Exchange exchange) {
        return KubeObject.of(tree(required("object", exchange, Object.class)));
    }

    Map<String, Object> tree(Object value) {
        try {
            return Json.tree(
                    value instanceof String text
                            ? new Load(LoadSettings.builder().build()).loadFromString(text)
                            : value);
        } catch (RuntimeException e) {
            // The parser's message quotes the text, which may be a Secret's.
            throw new Problem(this + " was given something that is not a YAML or JSON object.", e);
        }
    }

    boolean fresh() {
        return fresh;
    }

    int lines() {
        return lines;
    }

    Optional<String> type() {
        return Optional.ofNullable(type);
    }

    String using() {
        return using;
    }

    boolean status() {
        return writesStatus;
    }

    boolean owned() {
        return owned;
    }

    boolean createNamespace() {
        return createNamespace;
    }
}
