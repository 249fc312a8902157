/** Why a run is slow: lateness, wait states, the critical path, efficiencies, and what they come to. */
@NonNullByDefault
package org.commglyph.analysis.delays;

import org.eclipse.jdt.annotation.NonNullByDefault;
