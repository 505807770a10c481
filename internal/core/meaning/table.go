package meaning

import "github.com/loikka/loikka/internal/core/collide"

var table = []Meaning{
	{Name: "solid", Form: Terrain, Kind: collide.Solid, Bound: Geometry, Look: Look{0x475569ff, Fill, '#', "%@XWM", "solid"},
		Words: Words{"solid collision collide collider collidable colliding blocked blocking blocker impassable",
			"wall ground floor terrain ceiling obstacle", "block slope ramp brick boundary bound barrier"}},
	{Name: "one-way", Form: Terrain, Kind: collide.OneWay, Bound: Geometry, Look: Look{0xb7793fff, Ledge, '=', "-_", "one-way"},
		Words: Words{"oneway jumpthrough jumpthru passthrough dropthrough semisolid", "movingplatform lift elevator mover", "platform"}},
	{Name: "firm-one-way", Form: Terrain, Kind: collide.FirmOneWay, Bound: Geometry, Look: Look{0xb7793fff, Ledge, '=', "_-", "firm-one-way"},
		Words: Words{Firm: "firmoneway"}},
	{Name: "underside", Form: Terrain, Kind: collide.Underside, Bound: Geometry, Look: Look{0x4755694c, Fill, '.', "", "underside"},
		Words: Words{Firm: "underside"}},
	{Name: "ladder", Form: Terrain, Kind: collide.Ladder, Bound: Geometry, Look: Look{0xca9a04ff, Rungs, 'H', "", "ladder"},
		Words: Words{Usual: "ladder climbable climb", Loose: "rope vine"}},
	{Name: "water", Form: Terrain, Kind: collide.Water, Bound: Geometry, Look: Look{0x38bdf872, Fill, '~', "", "water"},
		Words: Words{Usual: "water liquid swim swimmable"}},
	{Name: "hazard", Form: Terrain, Kind: collide.Sensor, Bound: Deadly, Look: Look{0xef4444ff, Fill, '^', "x!", "hazard"},
		Words: Words{"hazard kill killing killer killzone death deathzone deadly lethal damage hurt harmful danger dangerous drown injure donttouch respawnplayer",
			"spike lava acid trap saw sawblade thorn", "laser poison crusher"}},
	{Name: "door", Form: Terrain, Kind: collide.Solid, Bound: Geometry, Bare: "until", Stands: true, Look: Look{0x78350fff, Fill, 'D', "KIL", "door NAME"},
		Words: Words{Usual: "door gate lock"}},
	{Name: "spring", Form: Terrain, Kind: collide.Sensor, Bound: Geometry, Stands: true, Look: Look{0xec4899ff, Fill, '.', "JjZ", "spring shape=box(0,0.5,1,0.5)"},
		Words: Words{Usual: "spring springboard trampoline bouncer bouncepad jumppad bouncy"}},
	{Name: "zone", Form: Terrain, Kind: collide.Sensor, Bound: Geometry, Bare: "tag", Look: Look{0x94a3b84c, Fill, '.', "", "zone wind-left"}},

	{Name: "goal", Form: Counted, Kind: collide.Sensor, Bound: Finish, Stands: true, Look: Look{0x16a34ab2, Fill, 'G', "g", "goal"},
		Words: Words{Usual: "goal exit finish finishline levelend endlevel nextlevel victory win celebration", Loose: "flag flagpole end"}},
	{Name: "bonus", Form: Counted, Kind: collide.Sensor, Bound: Inert, Look: Look{0xf5b301ff, Dot, 'o', "$O", "bonus"},
		Words: Words{Usual: "bonus coin gem diamond treasure collectible collectable", Loose: "star fruit gold ring chest loot powerup item pickup"}},
	{Name: "key", Form: Counted, Kind: collide.Sensor, Bound: Opener, Bare: "name", Look: Look{0xca9a04ff, Ring, 'k', "kgh", "key NAME"},
		Words: Words{Usual: "key keycard"}},
	{Name: "switch", Form: Counted, Kind: collide.Sensor, Bound: Opener, Bare: "name", Stands: true, Look: Look{0xca9a04ff, Frame, 'k', "123", "switch NAME"},
		Words: Words{Usual: "switch lever button pressureplate", Loose: "trigger"}},
	{Name: "enemy", Form: Counted, Kind: collide.Sensor, Bound: Deadly, Stands: true, Look: Look{0xa21cafff, Fill, '^', "mnN", "enemy shape=box(0.125,0.25,0.75,0.75)"},
		Words: Words{Usual: "enemy mob monster foe baddie", Loose: "slime blob bat fly spider zombie skeleton ghost boss"}},
	{Name: "checkpoint", Form: Counted, Kind: collide.Sensor, Bound: Inert, Stands: true, Look: Look{0x0d948899, Fill, '.', "*+", "checkpoint"},
		Words: Words{Usual: "checkpoint savepoint respawnpoint"}},

	{Name: "empty", Form: Mark, Look: Look{Brush: "empty"}},
	{Name: "start", Form: Mark, Stands: true, Look: Look{Brush: "start"}, Words: Words{Usual: "player hero start spawnpoint", Loose: "spawn entrance entry"}},
	{Name: "omit", Form: Mark, Bare: "name", Words: Words{Usual: "teleport teleporter portal warp"}},
}
