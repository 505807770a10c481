// Runs before the flight page, after iwer. It gives the page a clock that moves only
// when told to, and a headset whose wearer does as the test says.
(() => {
  let now = 1000, waiting = new Map(), nextID = 1;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(nextID, callback), nextID++);
  window.cancelAnimationFrame = (id) => waiting.delete(id);

  // Software rendering is slow, so draw calls are counted on every thirtieth frame and carried out on few.
  let drawing = false, drawn, frames = 0;
  const gl = WebGL2RenderingContext.prototype;
  for (const [name, vertices, copies] of [["drawArrays", 2], ["drawElements", 1], ["drawArraysInstanced", 2, 3], ["drawElementsInstanced", 1, 4], ["clear"], ["blitFramebuffer"]]) {
    const real = gl[name];
    gl[name] = function (...args) {
      if (vertices && drawn) {
        drawn.Calls++;
        drawn.Triangles += (args[vertices] / 3) * (args[copies] ?? 1);
      }
      if (drawing) real.apply(this, args);
    };
  }
  // iwer asks for these on every frame, and each answer is a round trip to the renderer.
  const getParameter = gl.getParameter, known = new Map();
  gl.getParameter = function (name) {
    const steady = [gl.COLOR_CLEAR_VALUE, gl.DEPTH_CLEAR_VALUE, gl.STENCIL_CLEAR_VALUE].includes(name);
    if (!steady || !known.has(name)) known.set(name, getParameter.call(this, name));
    return known.get(name);
  };
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, kind === "webgl2" ? { ...options, preserveDrawingBuffer: true } : options);
  };

  const device = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: true });
  device.installRuntime({ forceInstall: true });

  // iwer never loses a controller and calls every position a guess. A real headset does neither.
  for (const name of ["getPose", "getJointPose"]) {
    const real = XRFrame.prototype[name];
    XRFrame.prototype[name] = function (space, base) {
      const pose = real.call(this, space, base), source = device.inputSources.find((s) => s.gripSpace === space || s.hand?.get("wrist") === space);
      if (wearer.tracking === "iwer" || !source) return pose;
      const lost = wearer.tracking === "lost" || wearer.tracking === `${source.handedness} lost`;
      return lost ? null : { transform: pose.transform, emulatedPosition: wearer.tracking === "guessed" };
    };
  }

  const matrix = () => new DOMMatrix();
  const sides = { left: -1, right: 1 };

  function put(thing, m) {
    const w = Math.sqrt(Math.max(0, 1 + m.m11 + m.m22 + m.m33)) / 2;
    const part = (square, sign) => (Math.sqrt(Math.max(0, 1 + square)) / 2) * (sign < 0 ? -1 : 1);
    thing.position.set(m.m41, m.m42, m.m43);
    thing.quaternion.set(part(m.m11 - m.m22 - m.m33, m.m23 - m.m32), part(m.m22 - m.m11 - m.m33, m.m31 - m.m13), part(m.m33 - m.m11 - m.m22, m.m12 - m.m21), w);
  }

  const bare = () => device.primaryInputMode === "hand";
  const inputs = () => (bare() ? device.hands : device.controllers);
  const wrist = (name) => new DOMMatrix([...device.hands[name].inputSource.hand.get("wrist")[IWER.P_SPACE].offsetMatrix]);

  const wearer = {
    device,
    tracking: "iwer",
    pulses: 0,
    // Where the wearer stands in the room, and which way.
    room: matrix(),
    // The height of the eyes, and how the wearer's grips are turned from a level wing's.
    eyes: 1.6,
    grips: [0, 0, 0],
    most: { Calls: 0, Triangles: 0 },

    // Holds the arms out, palms down. Lengths are in metres and angles in degrees.
    pose({ height = 0, raise = 0, pitch = 0, bank = 0, twist = 0, sweep = 0, reach = 0.75, look = 0, nod = 0 } = {}) {
      put(device, wearer.room.translate(0, wearer.eyes, 0).rotate(0, look, 0).rotate(nod, 0, 0));
      for (const [name, side] of Object.entries(sides)) {
        const wing = wearer.room.translate(0, wearer.eyes - 0.24 + height, 0.06).rotate(0, 0, -bank).rotate(0, side * sweep, 0).rotate(0, 0, side * raise).translate(side * reach, 0, 0).rotate(pitch, twist, twist);
        wing.rotateSelf(wearer.grips[0], side * wearer.grips[1], side * wearer.grips[2]);
        // The back of the hand is a grip's x axis, and the fingers are a wrist's -z. iwer wants the pose of the ray rather than either.
        const toGrip = new DOMMatrix(IWER.metaQuest3.controllerConfig.layout[name].gripOffsetMatrix);
        put(inputs()[name], bare() ? wing.rotate(0, -90 * side, 0).multiply(wrist(name).inverse()) : wing.rotate(0, 0, 90 * side).multiply(toGrip.inverse()));
      }
    },

    aim(yaw, pitch) {
      put(inputs().right, wearer.room.translate(0.15, wearer.eyes - 0.25, -0.25).rotate(0, yaw, 0).rotate(pitch, 0, 0));
    },

    // Runs frames, calling act with the time before each, and sums up what happened.
    run(seconds, act = () => {}, hz = 90) {
      const { sim, stage } = window.game, start = structuredClone(sim.scene);
      const sum = { Events: 0, Tumbled: false, ViewTilt: 0, EyeStep: 0 };
      const eye = () => stage.camera.matrixWorld.elements.slice(12, 15);
      for (let frame = 1; frame <= Math.round(seconds * hz); frame++) {
        const due = waiting, before = eye();
        act(frame / hz);
        waiting = new Map();
        now += 1000 / hz;
        drawn = { Calls: 0, Triangles: 0 };
        stage.draw = drawing || frames++ % 30 === 0 ? Object.getPrototypeOf(stage).draw : () => {
          stage.rig.updateMatrixWorld();
          stage.renderer.xr.updateCamera(stage.camera);
        };
        for (const callback of due.values()) callback(now);
        for (const key in drawn) wearer.most[key] = Math.max(wearer.most[key], drawn[key] / (stage.renderer.xr.isPresenting ? 2 : 1));

        const up = stage.room.matrixWorld.elements.slice(4, 7);
        sum.ViewTilt = Math.max(sum.ViewTilt, Math.hypot(up[0], up[2]));
        sum.EyeStep = Math.max(sum.EyeStep, Math.hypot(...eye().map((x, i) => x - before[i])));
        sum.Events |= sim.scene.Report.Events;
        sum.Tumbled ||= sim.scene.Mode === 2;
      }
      const { Position, Heading, Mode } = sim.scene;
      return {
        ...sum, Mode, Rise: Position.Y - start.Position.Y, Distance: Math.hypot(Position.X - start.Position.X, Position.Z - start.Position.Z),
        Turned: ((Heading - start.Heading + 540) % 360) - 180,
      };
    },

    hold: (seconds, pose) => wearer.run(seconds, () => wearer.pose(pose)),
    flap: (seconds, pose, stroke = 0.6) => wearer.run(seconds, (t) => wearer.pose({ ...pose, height: (stroke / 2) * Math.sin(3 * Math.PI * t) })),

    button(id, value) {
      if (bare()) device.hands.right.updatePinchValue(value);
      else device.controllers.right.updateButtonValue(id, value);
      wearer.run(2 / 90);
    },

    click(id) {
      wearer.button(id, 1);
      wearer.button(id, 0);
    },

    // Lowers the right hand's beam until it is on a control, and returns its pitch.
    find(label, yaw = 7) {
      const { board, card, dashboard } = window.game.vr;
      for (let pitch = 45; pitch > -45; pitch -= 2) {
        wearer.run(1 / 90, () => wearer.aim(yaw, pitch));
        if ([board, card, dashboard].some((sign) => sign.pointed === label)) return pitch - 1;
      }
      throw new Error(`the beam never met ${label}`);
    },

    press(label, yaw = { Panel: -12, Skip: 25 }[label] ?? 7) {
      wearer.aim(yaw, wearer.find(label, yaw));
      wearer.click("trigger");
    },

    // Does as the lesson's card says, and then flies at the gold ring, until a condition holds.
    // The arms swing from the shoulders, and shake a little. It returns the cards that it was shown, and what happened.
    learn(until, { stroke = 0.6, beat = 1.3, reach = 0.75, hz = 20 } = {}) {
      const { sim: { scene }, vr } = window.game, cards = [], limit = (v, most) => Math.max(-most, Math.min(v, most));
      const arms = { pitch: 0, bank: 0 };
      let phase = 0, climb = 0, events = 0, seconds = 0;
      const act = (t) => {
        const title = vr.card.visible ? JSON.parse(vr.card.drawn)[1][0] : "", want = { flap: false, pitch: 0, bank: 0 };
        if (title && cards.at(-1) !== title) cards.push(title);
        const { Position: at, Velocity: v } = scene, ring = window.game.rings[scene.Race.Passed]?.Middle, speed = Math.hypot(v.X, v.Z);
        climb += ((v.Y - climb) * 2) / hz;
        if (/Flap/.test(title)) want.flap = true;
        else if (/Turn/.test(title)) Object.assign(want, { bank: /left/.test(title) ? -25 : 25, flap: scene.Mode === 1 });
        else if (/Land$/.test(title)) want.pitch = at.Y > 15 ? -8 : 0;
        else if (ring && /rings|^$/.test(title)) {
          const far = Math.hypot(ring.X - at.X, ring.Z - at.Z), lack = limit((ring.Y - at.Y) / Math.max(far, 10), 0.35) * speed - climb;
          let off = (((Math.atan2(-v.X, -v.Z) - Math.atan2(at.X - ring.X, at.Z - ring.Z)) * 180) / Math.PI + 540) % 360 - 180;
          if (speed < 2 || (far < 50 && Math.abs(off) > 60)) off = 0;
          Object.assign(want, { flap: speed < 4 || lack > 0, bank: limit(2 * off, 32), pitch: Math.min(limit(8 * lack, 20), speed - 4, 10) });
        }
        if (want.flap || phase > 0) phase += beat / hz;
        if (phase >= 1) phase = want.flap ? phase - 1 : 0;
        for (const key in arms) arms[key] += ((want[key] - arms[key]) * 6) / hz;
        const shake = (rate) => Math.sin(rate * (seconds + t)), raise = (Math.asin((stroke / 2 / reach) * Math.sin(2 * Math.PI * phase)) * 180) / Math.PI;
        wearer.pose({ pitch: arms.pitch + 2 * shake(3.1), bank: arms.bank + 2 * shake(2.3), height: 0.004 * shake(41), reach, raise });
      };
      for (; seconds < 400 && !until(scene); seconds++) events |= wearer.run(1, act, hz).Events;
      return { Cards: cards, Events: events, Passed: scene.Race.Passed, Seconds: scene.Race.Seconds, Spent: seconds };
    },

    // Draws one frame for real, and returns how many colours it has.
    draw() {
      drawing = true;
      wearer.run(1 / 90);
      drawing = false;
      const pen = new OffscreenCanvas(64, 32).getContext("2d");
      pen.drawImage(window.game.stage.renderer.domElement, 0, 0, 64, 32);
      return new Set(new Uint32Array(pen.getImageData(0, 0, 64, 32).data.buffer)).size;
    },
  };
  device.controllers.left.inputSource.gamepad.hapticActuators[0].pulse = async () => ++wearer.pulses > 0;
  wearer.pose();
  window.wearer = wearer;
})();
