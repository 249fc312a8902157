/** The Communication view: its canvas, its input and its ties to Trace Compass. */
@NonNullByDefault
package org.commglyph.ui.timeline;

import org.eclipse.jdt.annotation.NonNullByDefault;
