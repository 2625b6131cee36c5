package dev.drover.sandbox.bench;

import dev.drover.component.model.json.Json;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;

/**
 * Makes the same writes that Drover makes for new {@link Gadget}s, with no watch, cache or queue. {@link EngineBench}
 * compares Drover with this program.
 */
public final class BareClientPeer {
    private BareClientPeer() {}

    /** Processes every Gadget in the namespace that the first argument names. The second names the writes to make. */
    public static void main(String[] args) {
        GadgetFixture.reduceLogging();
        try (KubernetesClient client = new KubernetesClientBuilder().build()) {
            List<Gadget> all =
                    client.resources(Gadget.class).inNamespace(args[0]).list().getItems();
            System.out.println(GadgetFixture.STARTED);
            GadgetFixture.inParallel(all.size(), i -> write(client, all.get(i), GadgetFixture.Writes.valueOf(args[1])));
        }
    }

    private static void write(KubernetesClient client, Gadget gadget, GadgetFixture.Writes writes) {
        client.resource(gadget.child()).forceConflicts().serverSideApply();
        client.resource(gadget)
                .subresource("status")
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        Json.text(Map.of("status", gadget.ready().getStatus())));
        if (writes == GadgetFixture.Writes.WITH_EVENT) {
            client.resource(gadget.readyEvent()).create();
        }
    }
}
