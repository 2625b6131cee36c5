package dev.drover.component.helm;

import dev.drover.component.run.Guard;
import dev.drover.component.run.Operation;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.Endpoint;
import org.apache.camel.support.DefaultComponent;

/** {@code helm:OPERATION} reads and changes Helm releases in Drover's own cluster. */
public final class HelmComponent extends DefaultComponent {
    private final Supplier<Releases> releases;
    private final Guard guard;

    /** The releases are asked for when a route first uses Helm, so other routes need neither it nor its Secrets. */
    public HelmComponent(Supplier<Releases> releases, Guard guard) {
        this.releases = releases;
        this.guard = guard;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        HelmOperation operation = Operation.named("helm", remaining, HelmOperation.values(), parameters);
        HelmEndpoint endpoint = new HelmEndpoint(uri, this, operation, releases.get(), guard);
        setProperties(endpoint, parameters);
        return endpoint;
    }
}
