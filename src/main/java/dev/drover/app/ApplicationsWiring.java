package dev.drover.app;

import dev.drover.applications.Applications;
import dev.drover.applications.Bundles;
import dev.drover.applications.Identities;
import dev.drover.applications.Targets;
import dev.drover.routing.Templates;
import java.io.IOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans of the applications capability. */
@Configuration(proxyBeanMethods = false)
class ApplicationsWiring {

    @Bean
    Targets targets(Settings settings) {
        return new Targets(settings.teardownPatience());
    }

    @Bean
    Identities identities() {
        return new Identities();
    }

    @Bean
    Applications applications(Settings all) throws IOException {
        String template = Templates.read(
                Capability.APPLICATIONS.folder(),
                Applications.JOB_TEMPLATE,
                all.routes().folder());
        return new Applications(
                all.applications().image(),
                all.applications().timeout(),
                all.helm().history(),
                template);
    }

    @Bean
    Bundles bundles() {
        return new Bundles();
    }
}
