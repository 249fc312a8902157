/** Names the pattern of each round. A formula and its exceptions give back the messages exactly. */
@NonNullByDefault
package org.commglyph.analysis.patterns;

import org.eclipse.jdt.annotation.NonNullByDefault;
