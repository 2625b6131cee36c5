package dev.drover.component.helm;

import dev.drover.component.run.Guard;
import dev.drover.component.run.Operation;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.support.DefaultComponent;

/** {@code helm:OPERATION} reads and changes Helm releases in Drover's own cluster. */
public final class HelmComponent extends DefaultComponent {
    private final Releases releases;
    private final Guard guard;

    public HelmComponent(Releases releases, Guard guard) {
        this.releases = releases;
        this.guard = guard;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        HelmOperation operation = Operation.named("helm", remaining, HelmOperation.values(), parameters);
        HelmEndpoint endpoint = new HelmEndpoint(uri, this, operation, releases, guard);
        setProperties(endpoint, parameters);
        return endpoint;
    }
}
