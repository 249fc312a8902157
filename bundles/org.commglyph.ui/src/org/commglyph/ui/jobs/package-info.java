/** The Jobs view. */
@NonNullByDefault
package org.commglyph.ui.jobs;

import org.eclipse.jdt.annotation.NonNullByDefault;
