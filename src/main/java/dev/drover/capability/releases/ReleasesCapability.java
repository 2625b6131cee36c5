package dev.drover.capability.releases;

import dev.drover.capability.Capability;
import dev.drover.component.helm.HelmComponent;
import dev.drover.routing.ActiveTemplates;
import dev.drover.settings.Settings;
import java.util.Map;
import org.apache.camel.CamelContext;

/** Registers the kind Release, with which a team manages a Helm release in its own namespace. */
public record ReleasesCapability(ReleaseSettings settings, Settings shared) implements Capability {
    @Override
    public String apiGroup() {
        return "drover.dev";
    }

    @Override
    public Map<String, Object> beans(ActiveTemplates templates) {
        return Map.of(
                "tenantReleases",
                new TenantReleaseFunctions(shared.helm().timeout().toSeconds() + "s"));
    }

    @Override
    public void prepare(CamelContext camel) throws InterruptedException {
        camel.getComponent("helm", HelmComponent.class).warmUp();
    }
}
