package dev.drover.app.monitoring;

import dev.drover.app.http.HttpLimits;
import dev.drover.app.page.StatusPageServlet;
import dev.drover.app.page.StatusSources;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.engine.leader.Elections;
import dev.drover.settings.Settings;
import io.hawt.springboot.HawtioEndpoint;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;

/** Declares the limits, the filters and the status page of the management port, which has a Spring context of its own. */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
class ManagementWiring {
    @Bean
    HttpLimits managementPortLimits() {
        return HttpLimits.ofManagementPort();
    }

    @Bean
    LoopbackOnlyFilter loopbackOnly() {
        return new LoopbackOnlyFilter();
    }

    /** Whoever turns the console off wants no page that shows the routes and the resources. */
    @Bean
    @ConditionalOnAvailableEndpoint(HawtioEndpoint.class)
    ServletRegistrationBean<StatusPageServlet> statusPage(
            StatusSources sources,
            Settings settings,
            Elections elections,
            KubeCluster cluster,
            ApplicationAvailability availability) {
        StatusPageServlet page = new StatusPageServlet(
                sources,
                () -> new StatusPageServlet.Replica(
                        elections.identity(),
                        settings.clusterName(),
                        availability.getReadinessState() != ReadinessState.ACCEPTING_TRAFFIC,
                        cluster.disconnectedWatches() > 0));
        return new ServletRegistrationBean<>(page, StatusPageServlet.PATHS.toArray(String[]::new));
    }

    @Bean
    ConsoleStartPage consoleStartPage() {
        return new ConsoleStartPage();
    }
}
