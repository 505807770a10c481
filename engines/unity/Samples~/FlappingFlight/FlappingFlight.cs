using Loikka;
using UnityEngine;

/// <summary>Flies a rig by the flapping of two hands, which are its children. Loikka's z points back, and Unity's forward.</summary>
public class FlappingFlight : MonoBehaviour
{
    public Transform head, leftHand, rightHand;
    public string bird = "arcade";

    Flyer flyer;

    void Start()
    {
        Vector3 at = transform.position;
        using (var sky = new Sky(ground: 0))
        using (var wings = new Bird(bird))
            flyer = new Flyer(sky, wings, new Vector3D(at.x, at.y, -at.z));
    }

    void Update()
    {
        Flight flight = flyer.Advance(Time.deltaTime, HandOf(leftHand), HandOf(rightHand));
        transform.position = new Vector3((float)flight.X, (float)flight.Y, (float)-flight.Z);
        transform.rotation = Quaternion.Euler(0, (float)-flight.Heading, 0); // tilting the view would make a player ill
    }

    Hand HandOf(Transform hand)
    {
        Vector3 at = hand.localPosition, chest = head.localPosition;
        Quaternion q = hand.localRotation;
        return new Hand { X = at.x - chest.x, Y = at.y, Z = chest.z - at.z, Qx = -q.x, Qy = -q.y, Qz = q.z, Qw = q.w };
    }

    void OnDestroy() => flyer?.Dispose();
}
