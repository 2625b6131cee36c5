package dev.drover;

import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.IncludeEngines;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** The integration tests that need the node, and as many more as make this lane as long as the other. */
@Suite
@SelectPackages("dev.drover")
@IncludeEngines("junit-jupiter")
@IncludeClassNamePatterns(PodsLane.CLASSES)
class PodsLane {
    static final String CLASSES = ".*\\.(\\w+Pods|Launcher|Stack\\w+|Targets|Cluster\\w+|Replicas\\w*)IT";
}
